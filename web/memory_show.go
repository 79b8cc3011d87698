package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) showMemory(c echo.Context) error {
	list, detail, err := s.openMemory(c)
	if err != nil {
		return err
	}
	return s.page(c, views.Memories(list, views.MemoryPanel(list, detail)))
}

// openMemory loads the memory that the path names, and the list beside it.
func (s *server) openMemory(c echo.Context) (views.MemoryList, memory.Detail, error) {
	detail, err := s.core.Detail(c.Param("id"))
	if err != nil {
		return views.MemoryList{}, detail, err
	}
	list, err := s.memoryList(c)
	list.Open = detail.ID
	return list, detail, err
}
