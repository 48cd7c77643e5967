// Package lint has moved to rehearsed.
package lint

import "reverify/internal/check/rehearsed"

// Sought is rehearsed.Sought.
var Sought = rehearsed.Sought
