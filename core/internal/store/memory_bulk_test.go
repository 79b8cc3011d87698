package store

import (
	"maps"
	"slices"
	"testing"

	"jiyi/core/memory"
)

func TestAdderWritesEveryColumn(t *testing.T) {
	s, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var want []string
	if err := s.reader().NewQuery("SELECT name FROM pragma_table_info('memories') ORDER BY name").Column(&want); err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(maps.Keys(memoryColumns(memory.Memory{}))); !slices.Equal(got, want) {
		t.Errorf("it writes %v, and the table has %v", got, want)
	}
}
