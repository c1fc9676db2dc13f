package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// The page's own policy is in index.html, where a static host has it too. A
// server can add that only pages on this computer may show it in a frame.
const framePolicy = "frame-ancestors 'self' http://localhost:* http://127.0.0.1:*"

// guard keeps other sites out. One can reach this server from its visitor's
// browser by giving its own name our address, which shows in Host, or by asking
// across sites, which shows in Origin.
func guard(next http.Handler, listening net.Addr, hostName string) http.Handler {
	address, err := netip.ParseAddrPort(listening.String())
	onlyLoopback := err != nil || address.Addr().IsLoopback()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !isOurHost(r.Host, hostName, onlyLoopback):
			http.Error(w, "bitcade does not answer to this name: use the address that it printed.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			http.Error(w, "bitcade answers only its own page.", http.StatusForbidden)
		default:
			w.Header().Set("Content-Security-Policy", framePolicy)
			w.Header().Set("X-Content-Type-Options", "nosniff")
			w.Header().Set("Cache-Control", "no-cache")
			next.ServeHTTP(w, r)
		}
	})
}

func isOurHost(host, hostName string, onlyLoopback bool) bool {
	name := (&url.URL{Host: host}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil {
		return address.IsLoopback() || !onlyLoopback
	}
	return strings.EqualFold(name, "localhost") || hostName != "" && strings.EqualFold(name, hostName)
}
