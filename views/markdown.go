package views

import (
	"context"
	"io"
	"reflect"
	"slices"
	"sync"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdownHTML renders text that anyone may have written: HTML in it stays
// text, and nothing in it is fetched.
func markdownHTML(source string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		return markdownEngine().Convert([]byte(source), w)
	})
}

var markdownEngine = sync.OnceValue(func() goldmark.Markdown {
	// Without its HTML parsers, goldmark shows List<String> instead of dropping it.
	isHTML := func(p util.PrioritizedValue) bool {
		return reflect.TypeOf(p.Value) == reflect.TypeOf(parser.NewHTMLBlockParser())
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML)...),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(parser.NewLinkParser(), 2),
				util.Prioritized(parser.NewAutoLinkParser(), 3), util.Prioritized(starsOnly{parser.NewEmphasisParser()}, 4),
			),
			parser.WithASTTransformers(util.Prioritized(outwardLinks{}, 0)),
		)),
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithRendererOptions(html.WithHardWraps(), html.WithWriter(verbatim{html.DefaultWriter})),
	)
})

// starsOnly is emphasis that leaves __init__.py alone.
type starsOnly struct{ parser.InlineParser }

func (starsOnly) Trigger() []byte { return []byte{'*'} }

// verbatim writes text with its backslashes, as in C:\Users\me\.ssh.
type verbatim struct{ html.Writer }

func (v verbatim) Write(w util.BufWriter, source []byte) { v.RawWrite(w, source) }

// outwardLinks turns images into links, and has every link open in a new tab.
type outwardLinks struct{}

func (outwardLinks) Transform(document *ast.Document, _ text.Reader, _ parser.Context) {
	var links []ast.Node
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		if kind := n.Kind(); entering && (kind == ast.KindImage || kind == ast.KindLink || kind == ast.KindAutoLink) {
			links = append(links, n)
		}
		return ast.WalkContinue, nil
	})
	for _, link := range links {
		if image, ok := link.(*ast.Image); ok {
			link = linkInPlaceOf(image)
		}
		link.SetAttributeString("target", "_blank")
		link.SetAttributeString("rel", "noreferrer")
	}
}

func linkInPlaceOf(image *ast.Image) *ast.Link {
	link := ast.NewLink()
	link.Destination = image.Destination
	if !image.HasChildren() {
		link.AppendChild(link, ast.NewString(image.Destination))
	}
	for image.HasChildren() {
		link.AppendChild(link, image.FirstChild())
	}
	image.Parent().ReplaceChild(image.Parent(), image, link)
	return link
}
