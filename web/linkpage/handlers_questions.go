package linkpage

import "firmquote/web/site"

func (h *Handlers) ask(c *site.Context) error {
	if err := h.Offers.AskQuestion(c.Ctx, linkAnswer(c), c.Form.Get("message")); err != nil {
		return c.Redraw(err, h.showLink)
	}
	visit, err := h.Offers.Visit(c.Ctx, c.Param("token"), false)
	if err != nil {
		return err
	}
	return c.Redirect(linkPath(c)+choiceQuery(visit.Terms, picked(c.Form)), "")
}

func (h *Handlers) linkAttachment(c *site.Context) error {
	file, err := h.Offers.LinkAttachment(c.Ctx, c.Param("token"), c.Number("place"))
	if err != nil {
		return c.Redraw(err, h.showLink)
	}
	return c.DownloadUpload(file, nil)
}
