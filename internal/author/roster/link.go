package roster

import (
	"fmt"
	"slices"
	"strings"

	"tested/internal/author/handin"
	"tested/internal/text/names"
)

// Link is the rows that take one hand-in's grade: several for a group, and none if there is any doubt.
type Link struct {
	People []*Person
	// Note says what a teacher should check.
	Note string
}

// index finds people by what a download may call them.
type index struct{ byID, byName, byDetail, byGroup map[string][]*Person }

func (r *Roster) index() index {
	x := index{map[string][]*Person{}, map[string][]*Person{}, map[string][]*Person{}, map[string][]*Person{}}
	add := func(to map[string][]*Person, key string, p *Person) {
		if list := to[key]; key != "" && (len(list) == 0 || list[len(list)-1] != p) {
			to[key] = append(list, p)
		}
	}
	for _, p := range r.People {
		add(x.byID, p.ID, p)
		add(x.byName, names.Key(p.Name), p)
		add(x.byName, inAnyOrder(p.Name), p)
		for _, group := range p.groups {
			add(x.byGroup, names.Key(group), p)
		}
		for _, detail := range p.details {
			login, _, _ := strings.Cut(detail, "@")
			add(x.byDetail, names.Key(detail), p)
			add(x.byDetail, names.Key(login), p)
		}
	}
	return x
}

// inAnyOrder is the same for "Lovelace, Ada" and "ada-lovelace".
func inAnyOrder(name string) string {
	return strings.Join(slices.Sorted(slices.Values(names.Words(name))), " ")
}

// Link finds the rows of each student.
func (r *Roster) Link(students []*handin.Student) []Link {
	x := r.index()
	links := make([]Link, len(students))
	claims := map[*Person][]string{}
	for i, s := range students {
		links[i] = r.link(x, s)
		for _, p := range links[i].People {
			claims[p] = append(claims[p], s.Name)
		}
	}
	for i, link := range links {
		if at := slices.IndexFunc(link.People, func(p *Person) bool { return len(claims[p]) > 1 }); at >= 0 {
			p := link.People[at]
			links[i] = Link{Note: fmt.Sprintf("not filled in: the roster's %s could be any of %s", p.Name, strings.Join(claims[p], ", "))}
		}
	}
	return links
}

func (r *Roster) link(x index, s *handin.Student) Link {
	const absent = "not on the roster"
	if s.Platform != r.Platform {
		for _, found := range [][]*Person{x.byDetail[names.Key(s.Name)], x.byName[names.Key(s.Name)], x.byName[inAnyOrder(s.Name)], x.byID[s.Name]} {
			if len(found) > 1 {
				return Link{Note: fmt.Sprintf("not filled in: %d rows of the roster fit this name", len(found))}
			} else if len(found) == 1 {
				return Link{People: found}
			}
		}
		return Link{Note: absent}
	}
	numbered := x.byID[s.ID]
	isNamed := len(numbered) > 0 && inAnyOrder(numbered[0].Name) == inAnyOrder(s.Name)
	// Moodle names a group's folder after the group, whose number may be a student's too.
	if members := x.byGroup[names.Key(s.Name)]; len(members) > 0 && !isNamed {
		return Link{People: members}
	}
	if len(numbered) == 0 {
		return Link{Note: absent}
	}
	link := Link{People: numbered}
	if listed := numbered[0].Name; r.Platform == handin.Moodle && listed != "" && !sharesWord(listed, s.Name) && !sharesWord(numbered[0].details[0], s.Name) {
		link.Note = fmt.Sprintf("the download calls number %s %s", s.ID, s.Name)
	}
	return link
}

func sharesWord(a, b string) bool {
	return slices.ContainsFunc(names.Words(a), func(word string) bool { return slices.Contains(names.Words(b), word) })
}
