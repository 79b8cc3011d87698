package compat

import (
	"strings"
	"testing"
)

// The two packages of a small module, as released. Package shop uses a type of package item.
const (
	releasedItem = "package item\ntype Item struct{ Name string `json:\"name\"` }\nfunc (Item) Price() int\n"
	releasedShop = "package shop\nimport \"item\"\nfunc Buy(item.Item) error\n"
)

func TestWhatCountsAsABreak(t *testing.T) {
	renamed := strings.NewReplacer("Item", "Product")
	for name, tc := range map[string]struct {
		item, shop string
		want       string // part of the problem, or "" if there is none
	}{
		"no change":          {releasedItem, releasedShop, ""},
		"a new function":     {releasedItem, releasedShop + "func Sell()", ""},
		"renamed with alias": {renamed.Replace(releasedItem) + "type Item = Product", renamed.Replace(releasedShop), ""},
		"renamed":            {renamed.Replace(releasedItem), renamed.Replace(releasedShop), "Item: removed"},
		"a method removed":   {strings.Replace(releasedItem, "Price", "price", 1), releasedShop, "Item.Price: removed"},
		"a new parameter":    {releasedItem, strings.Replace(releasedShop, "Item)", "Item, int)", 1), "Buy: changed"},
		"a slice field":      {strings.Replace(releasedItem, "{", "{ Tags []string;", 1), releasedShop, "old is comparable"},
		"another JSON name":  {strings.Replace(releasedItem, `"name"`, `"title"`, 1), releasedShop, "JSON name changed"},
	} {
		t.Run(name, func(t *testing.T) {
			current := module{}
			var err error
			current["item"], err = current.parse("item", []byte(tc.item))
			check(t, err)
			current["shop"], err = current.parse("shop", []byte(tc.shop))
			check(t, err)

			problems := breakingChanges("item", []byte(releasedItem), current)
			problems = append(problems, breakingChanges("shop", []byte(releasedShop), current)...)
			got := strings.Join(problems, "\n")
			if (got == "") != (tc.want == "") || !strings.Contains(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
