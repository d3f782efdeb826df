package console

import (
	"net/http"
	"strings"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
	"whybot/rules"
)

// scopeView holds the values for the editor's scope controls.
type scopeView struct {
	Clusters []string
	Expires  rules.Expiry
}

// applyScope responds with the form's rule text, after setting each key in the field `changed` to the value of its control. The
// text remains the only input of a save, so the controls and the text cannot disagree.
func (c *console) applyScope(rc *requestContext) error {
	values := map[string]string{}
	if clusterNames := rc.request.Form["clusters"]; len(clusterNames) > 0 {
		values["clusters"] = "[" + strings.Join(clusterNames, ", ") + "]"
	}
	if expires := strings.TrimSpace(rc.request.FormValue("expires")); expires != "" {
		values["expires"] = yamlfile.Quote(expires)
	}
	text := rc.parseEdit().File.Text
	for _, key := range rc.request.Form["changed"] {
		var err error
		if text, err = setKeyInAllRules(strings.ReplaceAll(text, "\r\n", "\n"), key, values[key]); err != nil {
			return c.renderValidationError(rc, "The scope and the expiry are applied once these errors are fixed.", err)
		}
	}
	return c.templates.WriteResponse(rc.writer, http.StatusOK, "rule-text", text)
}

func setKeyInAllRules(text, key, value string) (string, error) {
	sources, err := rules.SplitFile(textfile.File{Name: editedFileName, Text: text})
	if err != nil {
		return "", err
	}
	if len(sources) < 2 {
		return rules.SetKey(text, key, value)
	}
	texts := make([]string, len(sources))
	for i, source := range sources {
		if texts[i], err = rules.SetKey(source.Text, key, value); err != nil {
			return "", err
		}
	}
	return strings.Join(texts, "\n"), nil
}
