package web

import (
	"cmp"
	"strings"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) listMemories(c echo.Context) error {
	list, err := s.memoryList(c)
	if err != nil {
		return err
	}
	return s.page(c, views.Memories(list, nil))
}

// memoryList loads the list that a request's filters describe.
func (s *server) memoryList(c echo.Context) (views.MemoryList, error) {
	const pageSize = 50
	list := views.MemoryList{Paging: paging(c, pageSize)}
	if err := new(echo.DefaultBinder).BindQueryParams(c, &list.Filters); err != nil {
		return list, err
	}
	query, err := queryOf(scope(c), list.Filters)
	if err != nil {
		return list, err
	}
	for {
		query.Limit, query.Offset = list.Size, list.Offset()
		listing, err := s.core.Browse(c.Request().Context(), query)
		list.Found, list.Total = listing.Found, listing.Total
		if err != nil || list.Page <= list.Last() {
			return list, err
		}
		list.Page = list.Last() // the page asked for has been emptied
	}
}

func queryOf(project string, f views.Filters) (q memory.Query, err error) {
	q.Text, q.Project, q.Kind, q.File = f.Text, project, memory.Kind(f.Kind), strings.TrimSpace(f.File)
	if f.State != views.AnyState {
		q.State = cmp.Or(memory.State(f.State), memory.Active)
	}
	q.Said, err = periodOf(f.Dates())
	return q, err
}
