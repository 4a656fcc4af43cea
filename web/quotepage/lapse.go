package quotepage

import (
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
)

// Lapse words why an approval is not to be had, as a quote's badge does. It is "" for one that is only missing.
func Lapse(code reason.Code, given *policy.Approval) string {
	if code == reason.ApproverLostRole && given.GiverMaySend {
		return "Approval no longer counts: its giver now works the account"
	}
	return lapses[code]
}
