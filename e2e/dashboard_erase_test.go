package e2e

import (
	"testing"

	"jiyi/core/memory"
)

func TestErasingListsChanceMatchesUnticked(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	shop := m.in(m.folder("code/shop"))
	shop.run("add", "集成测试要先启动 redis")
	shop.run("add", "测试环境在东京")
	tab := m.dashboard("/memories/" + ask[memory.Memory](m, "add", "测试").ID)

	tab.fromMenu(".panel", "Erase for good…")
	tab.see("dialog label:has(input:not(:checked))", "shop · A memory with the same words")
	tab.audit()
	tab.mouseClick(tab.find("dialog label:has-text('东京') input"), 1)
	tab.click("Erase for good")
	tab.toasted("2 memories erased.")
	listed := shop.run("list", "--state", "all")
	wantIn(t, listed, "集成测试")
	wantNotIn(t, listed, "东京")
}

func TestErasingAMergedOriginalBringsBackTheOther(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("config", "set", "backup.auto", "false")
	original := ask[memory.Memory](m, "add", "We bank with Marmalade Trust")
	m.run("add", "Invoices go out on Fridays")
	tab := m.dashboard("/memories")
	tab.pick("Marmalade", "Invoices")
	tab.click("Merge…")
	tab.fill("body", "Marmalade Trust pays the invoices on Fridays")
	tab.click("Merge")
	tab.toasted("2 memories merged.")

	wantIn(t, m.run("forget", "--purge", original.ID, "--yes"), "pays the invoices", "take its place")
	wantIn(t, m.run("list"), "Invoices go out on Fridays")
	if holders := m.filesHolding("Marmalade"); len(holders) > 0 {
		t.Errorf("it is in %q", holders)
	}
}
