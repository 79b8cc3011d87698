#!/usr/bin/env python3
"""Writes what the reference implementation makes of TEXTS, one file for each model.

    pip install sentence-transformers
    python3 reference.py
"""
import json
import pathlib

import torch
from sentence_transformers import SentenceTransformer

MODELS = [
    "ibm-granite/granite-embedding-97m-multilingual-r2",  # byte-level BPE, CLS pooling
    "sentence-transformers/all-MiniLM-L6-v2",  # WordPiece, mean pooling
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",  # Unigram; only its token ids are compared
]

TEXTS = [
    "",
    "好",
    "为什么这个服务的响应特别慢",
    "訂單服務的資料庫連線池已經用完了，請先調大上限！（暫時的做法）",
    "We'll keep the retry limit at 5; it DOESN'T help to raise it to 10000.",
    "把getUserById改成batch查询以后，p99从1200ms降到了85ms。",
    'if err := db.Ping(); err != nil {\n\treturn fmt.Errorf("ping: %w", err)\n}\n',
    "error[E0502]: cannot borrow `cache` as mutable --> src/lru_v2.rs:41:9",
    "  two  spaces,\ta tab\r\n\r\n\u3000全角空格\u00a0no-break   \n   ",
    "ＡＰＩ１２３ café naïve 部署成功🎉 デプロイ 배포 развёртывание",
    "\x1b[31mFAIL\x1b[0m\x0b cafe\u0301 zero\u200bwidth",
    "A prompt may quote <|endoftext|> or [MASK]<|end|> as text.",
    " ".join(f"Step {i}: 迁移第 {i * 7} 张表, then check its row count." for i in range(1, 19)),
]


def rounded(vector):
    """Only the direction matters, and whole numbers keep the file small."""
    return (vector / vector.norm() * 2000).round().int().tolist()


for name in MODELS:
    model = SentenceTransformer(name, device="cpu", model_kwargs={"dtype": torch.float32})
    model.max_seq_length = 512
    with pathlib.Path(__file__).with_name(name.split("/")[1] + ".jsonl").open("w", encoding="utf-8") as out:
        for text in TEXTS:
            row = {"text": text, "ids": model.tokenizer(text)["input_ids"]}
            if name != MODELS[-1]:
                output = model(dict(model.tokenizer([text], return_tensors="pt")))  # encode() would strip the text
                row["vector"] = rounded(output["sentence_embedding"][0])
                if name == MODELS[1] and text == TEXTS[4]:  # to test CLS pooling of an ordinary export
                    row["first_token"] = rounded(output["token_embeddings"][0][0])
            print(json.dumps(row, ensure_ascii=False, separators=(",", ":")), file=out)
