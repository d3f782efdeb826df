// Package web holds what the console and the demo share: the HTML template of a reply, the base style sheet, and the
// security middleware.
package web

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"strings"
)

//go:embed templates static
var sharedFiles embed.FS

// Templates is a set of parsed HTML templates.
type Templates struct{ templates *template.Template }

// MustParseTemplates parses the directory `templates` of packageFiles, and the shared templates. It panics on a syntax error.
func MustParseTemplates(packageFiles fs.FS, funcs template.FuncMap) Templates {
	templates := template.New("").Funcs(template.FuncMap{"split": strings.Split, "hasPrefix": strings.HasPrefix}).Funcs(funcs)
	for _, files := range []fs.FS{sharedFiles, packageFiles} {
		template.Must(templates.ParseFS(files, "templates/*.html"))
	}
	return Templates{templates}
}

// Render executes the template name on data.
func (t Templates) Render(name string, data any) (template.HTML, error) {
	var html bytes.Buffer
	err := t.templates.ExecuteTemplate(&html, name, data)
	return template.HTML(html.String()), err
}

// WriteResponse sends the rendered template name with status. If rendering fails, it writes nothing.
func (t Templates) WriteResponse(w http.ResponseWriter, status int, name string, data any) error {
	html, err := t.Render(name, data)
	if err == nil {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		_, _ = w.Write([]byte(html)) // fails only if the client has disconnected
	}
	return err
}

// NewStaticHandler serves the path value {name} from the directory `static` of packageFiles, or else from the shared one.
func NewStaticHandler(packageFiles fs.FS) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name, files := "static/"+r.PathValue("name"), packageFiles
		if _, err := fs.Stat(packageFiles, name); err != nil {
			files = sharedFiles
		}
		http.ServeFileFS(w, r, files, name)
	}
}
