#!/usr/bin/env python3
"""Writes granite.onnx: the default model's computation, without its weights.

    pip install onnx numpy
    python3 granite_graph.py

The model is a ModernBERT encoder; the constants below are from its config.json.
The graph reads its weights from model.onnx_data, which quantize.go makes from
the publisher's model.safetensors. Both sides lay out the tensors in the order of
their names, as follows:

    a vector           float32 values
    the token table    int8 rows, then a float32 scale for each row
    any other matrix   the same, with the int8 values transposed

After a change, `go test` compares the vectors with the reference implementation's.
Keep the order of the arithmetic: another rounding gives other int8 values, and so
vectors that differ from the stored ones, by about 0.001 in cosine.
"""
import math
import pathlib

import numpy as np
from onnx import TensorProto, helper, numpy_helper

VOCABULARY, WIDTH, INNER, LAYERS, HEADS = 180_000, 384, 1536, 12, 12
HEAD = WIDTH // HEADS
GLOBAL_EVERY, GLOBAL_THETA = 3, 150_000
LOCAL_REACH, LOCAL_THETA = 64, 160_000
TABLE = "embeddings.tok_embeddings.weight"

nodes, initializers = [], {}


def constant(value):
    array = np.asarray(value)
    array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
    for name, tensor in initializers.items():
        if tensor == numpy_helper.from_array(array, name):
            return name
    name = f"c{len(initializers)}"
    initializers[name] = numpy_helper.from_array(array, name)
    return name


def op(kind, *inputs, outputs=1, **attributes):
    """Adds a node. An input is the name of a value, or a constant."""
    names = [f"v{len(nodes)}_{i}" for i in range(outputs)]
    inputs = [x if isinstance(x, str) else constant(x) for x in inputs]
    nodes.append(helper.make_node(kind, inputs, names, **attributes))
    return names[0] if outputs == 1 else names


def weight_shapes():
    shapes = {TABLE: (VOCABULARY, WIDTH), "embeddings.norm.weight": (WIDTH,), "final_norm.weight": (WIDTH,)}
    for i in range(LAYERS):
        shapes[f"layers.{i}.attn.Wqkv.weight"] = (3 * WIDTH, WIDTH)
        shapes[f"layers.{i}.attn.Wo.weight"] = (WIDTH, WIDTH)
        shapes[f"layers.{i}.mlp.Wi.weight"] = (2 * INNER, WIDTH)
        shapes[f"layers.{i}.mlp.Wo.weight"] = (WIDTH, INNER)
        shapes[f"layers.{i}.mlp_norm.weight"] = (WIDTH,)
        if i > 0:
            shapes[f"layers.{i}.attn_norm.weight"] = (WIDTH,)
    return shapes


def stored_tensors():
    for name, shape in sorted(weight_shapes().items()):
        if len(shape) == 1:
            yield name, TensorProto.FLOAT, shape
        elif name == TABLE:
            yield name, TensorProto.INT8, shape
            yield name + ".scale", TensorProto.FLOAT, (shape[0], 1)
        else:
            yield name, TensorProto.INT8, shape[::-1]
            yield name + ".scale", TensorProto.FLOAT, shape[:1]


def declare_weights():
    offset = 0
    for name, kind, shape in stored_tensors():
        length = math.prod(shape) * helper.tensor_dtype_to_np_dtype(kind).itemsize
        tensor = TensorProto(name=name, data_type=kind, dims=shape, data_location=TensorProto.EXTERNAL)
        for key, value in ("location", "model.onnx_data"), ("offset", offset), ("length", length):
            tensor.external_data.add(key=key, value=str(value))
        initializers[name] = tensor
        offset += length


def as_float(x):
    return op("Cast", x, to=TensorProto.FLOAT)


def norm(x, name):
    return op("LayerNormalization", x, name + ".weight", epsilon=1e-5)


def linear(x, name, parts=1):
    """Multiplies in int8. Each token is scaled by itself first: with one scale for
    the whole text, a few huge activations bring the cosine down to 0.96.
    Returns the product in equal parts: slicing the matrix is quicker than splitting the product."""
    peak = op("Add", op("Max", op("ReduceMax", x, axes=[2]), op("Neg", op("ReduceMin", x, axes=[2]))), 1e-6)
    quantized, scale, zero = op("DynamicQuantizeLinear", op("Div", x, peak), outputs=3)
    width = weight_shapes()[name + ".weight"][0] // parts
    products = []
    for part in range(parts):
        weights, scales = name + ".weight", name + ".weight.scale"
        if parts > 1:
            bounds = [part * width], [(part + 1) * width]
            weights, scales = op("Slice", weights, *bounds, [1]), op("Slice", scales, *bounds, [0])
        product = as_float(op("MatMulInteger", quantized, weights, zero))
        products.append(op("Mul", op("Mul", product, op("Mul", scale, scales)), peak))
    return products if parts > 1 else products[0]


def rotation(positions, theta):
    """Returns the function that applies rotary position embeddings."""
    angles = op("Mul", positions, np.tile(theta ** (-np.arange(0, HEAD, 2) / HEAD), 2))
    cos, sin = op("Cos", angles), op("Sin", angles)
    quarter_turn = np.eye(HEAD, k=HEAD // 2) - np.eye(HEAD, k=-HEAD // 2)
    return lambda x: op("Add", op("Mul", x, cos), op("Mul", op("MatMul", x, quarter_turn), sin))


def attention(x, name, rotate, bias):
    # Reshape is given 0, "as it is", and never -1: with sizes that it cannot follow,
    # ONNX Runtime spends half a second on planning memory.
    heads = [op("Reshape", part, [0, 0, HEADS, HEAD]) for part in linear(x, name + ".Wqkv", 3)]
    query, key, value = (op("Transpose", part, perm=[0, 2, 1, 3]) for part in heads)
    scores = op("MatMul", op("Mul", rotate(query), HEAD**-0.5), op("Transpose", rotate(key), perm=[0, 1, 3, 2]))
    mixed = op("MatMul", op("Softmax", op("Add", scores, bias), axis=3), value)
    return linear(op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, WIDTH]), name + ".Wo")


def feed_forward(x, name):
    signal, gate = linear(x, name + ".Wi", 2)
    return linear(op("Mul", op("Mul", signal, op("Sigmoid", signal)), gate), name + ".Wo")


def attention_kinds():
    """Returns the rotation and the bias of the global layers, then of the local ones."""
    mask = as_float("attention_mask")
    row = op("CumSum", mask, 1)
    column = op("Transpose", row, perm=[1, 0])
    padding = op("Mul", op("Sub", 1.0, mask), -1e9)
    distant = op("Mul", as_float(op("Greater", op("Abs", op("Sub", column, row)), float(LOCAL_REACH))), -1e9)
    return (rotation(column, GLOBAL_THETA), padding), (rotation(column, LOCAL_THETA), op("Add", padding, distant))


def encoder():
    everywhere, nearby = attention_kinds()
    tokens = op("Mul", as_float(op("Gather", TABLE, "input_ids")), op("Gather", TABLE + ".scale", "input_ids"))
    x = norm(tokens, "embeddings.norm")
    for i in range(LAYERS):
        layer = f"layers.{i}"
        normed = norm(x, layer + ".attn_norm") if i > 0 else x
        x = op("Add", x, attention(normed, layer + ".attn", *(nearby if i % GLOBAL_EVERY else everywhere)))
        if i == LAYERS - 1:
            x = op("Slice", x, [0], [1], [1])  # the text's vector is its first token's
        x = op("Add", x, feed_forward(norm(x, layer + ".mlp_norm"), layer + ".mlp"))
    return op("Reshape", norm(x, "final_norm"), [1, WIDTH])


def main():
    declare_weights()
    nodes.append(helper.make_node("Identity", [encoder()], ["sentence_embedding"]))
    graph = helper.make_graph(
        nodes,
        "granite-embedding-97m-multilingual-r2",
        [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in ("input_ids", "attention_mask")],
        [helper.make_tensor_value_info("sentence_embedding", TensorProto.FLOAT, [1, WIDTH])],
        initializers.values(),
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    pathlib.Path(__file__).with_name("granite.onnx").write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
