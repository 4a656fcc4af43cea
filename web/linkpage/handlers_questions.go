package linkpage

import "firmquote/web/site"

func (h *Handlers) ask(c *site.Context) error {
	back := linkPath(c)
	// The terms are read first, so that a question which is on record is never answered with an error.
	if names := picked(c.Form); len(names) > 0 {
		visit, err := h.Offers.Visit(c.Ctx, c.Param("token"), false)
		if err != nil {
			return err
		}
		back += choiceQuery(visit.Terms, names)
	}
	return c.Finish(h.Offers.AskQuestion(c.Ctx, linkAnswer(c), c.Form.Get("message")), h.showLink, back, "")
}

func (h *Handlers) linkAttachment(c *site.Context) error {
	file, err := h.Offers.LinkAttachment(c.Ctx, c.Param("token"), c.Number("place"))
	if err != nil {
		return c.Redraw(err, h.showLink)
	}
	return c.DownloadUpload(file, nil)
}
