package api

// SignIn gives the address at which a browser signs in to the dashboard. It
// opens on the project, if jiyi knows that.
const SignIn Endpoint[Project, Link] = "/api/signin"

// Link is an address to open in a browser.
type Link struct {
	URL string `json:"url"`
}
