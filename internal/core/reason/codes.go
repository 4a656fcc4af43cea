package reason

import (
	"maps"
	"slices"
)

// Code names a reason. Outside callers rely on these strings.
type Code string

type meaning struct {
	status  int
	message string
}

var meanings = map[Code]meaning{}

// define is the only way to make a code, so none lacks a status or a message.
func define(code Code, status int, message string) Code {
	meanings[code] = meaning{status, message}
	return code
}

// Status is the HTTP status of a refusal with this code.
func (c Code) Status() int { return meanings[c].status }

// Message says what happened and what to do next.
func (c Code) Message() string { return meanings[c].message }

// All lists every code in order.
func All() []Code { return slices.Sorted(maps.Keys(meanings)) }

// Any request.
var (
	Invalid          = define("request.invalid", 422, "Some of the input needs correcting.")
	Malformed        = define("request.malformed", 400, "The request could not be read. Check its format and try again.")
	TooLarge         = define("request.too-large", 413, "The request is larger than the limit of 8 MiB (20 MiB for an import).")
	NotFound         = define("request.not-found", 404, "There is nothing here that you may see. Check the address, or search for it.")
	MethodNotAllowed = define("request.method-not-allowed", 405, "This address does not take that method.")
	CrossOrigin      = define("request.cross-origin", 403, "The request came from another site. Open the page in Firmquote and try again.")
	RateLimited      = define("request.rate-limited", 429, "There were too many requests. Wait a minute and try again.")
	KeyReused        = define("request.idempotency-key-reused", 422,
		"This was already submitted with different content. Look at the result, and submit again if it is still needed.")
	Unauthenticated  = define("access.not-signed-in", 401, "Sign in, or send a valid API token.")
	Forbidden        = define("access.not-permitted", 403, "Your roles do not allow this. An admin can change them.")
	StoreBusy        = define("store.busy", 503, "The database is busy, and nothing was changed. Try again in a moment.")
	StoreUnavailable = define("store.unavailable", 503,
		"The database did not answer. Try again in a moment; repeating the same request is safe.")
	StoreRestored = define("store.restored", 503,
		"This service was restored from a backup, and is on hold until its operator has checked it. Nothing was changed. Try again later.")
	Overloaded = define("server.overloaded", 503, "The server has too much to do. Try again in a moment.")
	Internal   = define("server.error", 500, "Something went wrong on our side. Try again; if it repeats, tell your administrator.")
)

// Signing in.
var (
	SignInFailed = define("sign-in.failed", 400,
		"The sign-in could not be finished. Start it again; your browser must accept cookies.")
	SignInRefused       = define("sign-in.refused", 403, "This account may not sign in. Ask an admin.")
	PasskeyRefused      = define("sign-in.passkey-refused", 400, "The passkey could not be verified. Try again, or use another passkey.")
	ConfirmationNeeded  = define("sign-in.confirmation-needed", 403, "Confirm that it is you with a passkey that you already have.")
	ProviderUnavailable = define("sign-in.provider-unavailable", 503,
		"The sign-in provider did not answer as it should. Try again in a moment; if it repeats, tell your administrator.")
)

// Drafts and records.
var (
	NotDraft        = define("quote.not-draft", 409, "The quote is no longer a draft. Stop its offer or reopen it first, or make a copy.")
	VersionRequired = define("quote.version-required", 428, "Send the quote's ETag in If-Match, so that nobody's changes are overwritten.")
	Stale           = define("quote.stale", 412, "The quote was changed after you opened it. Look at the change, then save again.")
	WrongState      = define("quote.wrong-state", 409, "The quote has moved on, so this no longer applies. Open it to see where it stands.")
	PolicyChanged   = define("policy.changed", 409,
		"Someone published a newer policy while you were editing. Look at it, then publish again.")
	ContractRenewed = define("contract.renewed", 409, "The contract has been renewed. Amend or renew the new one.")
	NotRenewable    = define("contract.not-renewable", 409, "Nothing recurs on the contract's last day. Write a new quote to sell again.")
	RecordChanged   = define("record.changed", 409, "Someone changed this while you were editing. Look at it, then save again.")
)

// Deciding.
var (
	ReviewedTermsRequired = define("approval.reviewed-terms-required", 400, "Say which terms you reviewed, by their hash.")
	TermsChanged          = define("approval.terms-changed", 409,
		"The terms changed after you opened them. Review the change, then decide again.")
	NotRequired        = define("approval.not-required", 409, "These terms need no such approval.")
	AlreadyGiven       = define("approval.already-given", 409, "These terms already have an approval that counts.")
	EarlierStageOpen   = define("approval.earlier-stage-open", 409, "An earlier stage must approve first.")
	NoEligibleApprover = define("approval.no-eligible-approver", 409,
		"Nobody may approve these terms. Change them, or ask finance to change the policy.")
	NotActive     = define("approval.not-active", 409, "That approval was already withdrawn or replaced.")
	NoOpenRequest = define("approval.no-open-request", 409, "No request for approval is open.")
	NotApprover   = define("approver.not-manager", 403, "No rule in the policy names you or a role of yours.")
	OwnQuote      = define("approver.own-quote", 403, "You wrote this quote or work its account, so someone else must decide.")
	WrongRole     = define("approver.wrong-role", 403, "This rule names other approvers.")
	LimitExceeded = define("approver.limit-exceeded", 403,
		"This is past your limit. Someone with a higher limit must approve it, or the terms must change.")
	HoldsAnotherStage = define("approver.holds-another-stage", 403,
		"You approved another stage of this quote, so this stage needs someone else.")
	NeededInLaterStage = define("approval.needed-in-later-stage", 409,
		"A later stage needs you, and nobody approves two stages of one quote. Someone else can approve this stage.")
)

// The send check.
var (
	SenderNotPermitted = define("sender.not-permitted", 403, "Only a rep may send an offer.")
	SenderNotOwner     = define("sender.not-account-owner", 403,
		"Only the account's owner may do this. Ask the owner, or ask finance to reassign the account.")
	CreditHold          = define("customer.credit-hold", 403, "The customer is on credit hold. Finance can clear it; any approval is kept.")
	FraudFlag           = define("customer.fraud-flag", 403, "The customer is flagged for fraud. Only finance can clear the flag.")
	CustomerClosed      = define("customer.closed", 403, "The customer's account is closed. Finance or an admin can reopen it.")
	CustomerUnconfirmed = define("customer.unconfirmed", 403,
		"The customer is still a prospect. Finance or an admin must confirm it, or merge it into a customer.")
	ProductWithdrawn = define("product.withdrawn", 403, "A product on the quote is no longer for sale. Remove it, or ask finance.")
	ProductRequires  = define("product.requires", 403, "A product on the quote needs another that is missing. Add that one.")
	ProductExcludes  = define("product.excludes", 403, "Two of the products cannot be sold together. Remove one of them.")
	ContractChanged  = define("contract.changed", 403,
		"The contract has changed since this quote was priced. Its checklist says what to do.")
	ContractOfferOut = define("contract.offer-out", 403,
		"The contract has another offer out. Wait until it is booked or ends, or stop it.")
	SignerIsEmployee = define("signer.is-employee", 403, "The recipient or a signer is an employee. Send the offer to the customer.")
	NoCountersigner  = define("seller.no-countersigner", 403,
		"None of the seller's countersigners could sign this quote. An admin can name one who wrote none of it and may see it.")
	AttachmentRetired = define("attachment.retired", 403, "Legal has retired an attached document. Take it off the quote.")
	ValidityPassed    = define("offer.validity-passed", 403, "The last valid day has passed. Choose a later one.")
	Incomplete        = define("quote.incomplete", 403, "The quote has no lines. Add one.")
	CreditUnavailable = define("credit.unavailable", 503,
		"The customer's credit could not be read. The checklist on the draft says why.")
	OwnerUnavailable  = define("owner.unavailable", 503, "The account's owner could not be read. Try again when the CRM answers.")
	NoRate            = define("policy.no-rate", 503, "The policy has no exchange rate for this currency. Finance can add one.")
	ApprovalMissing   = define("approval.missing-for-current-terms", 409, "These terms need an approval.")
	ApprovalWithdrawn = define("approval.withdrawn", 409, "The approval was withdrawn. Ask for a new one.")
	ApprovalRejected  = define("approval.rejected", 409, "These terms were rejected. Change them, or ask again.")
	ApprovalExpired   = define("approval.expired", 409, "The approval has expired. Ask for a new one.")
	AboveCurrentLimit = define("approval.above-current-limit", 409,
		"The approval is past what its approver may give under today's policy. Ask for a new one, or change the terms.")
	ApproverLostRole = define("approval.approver-no-longer-authorized", 409,
		"The approver has lost the authority for this quote, or now owns or covers its account. Ask for a new approval.")
	ChangedOrSending = define("quote.changed-or-already-sending", 409,
		"The quote changed, or is already being sent. Open it to see where it stands.")
)

// Personal data.
var (
	Erased = define("quote.erased", 410,
		"This was erased at the request of someone whom it named. Only its amounts and decisions are kept.")
	OfferLive         = define("offer.live", 409, "A live offer names this person. Have it stopped, and erase then.")
	ErasureOfEmployee = define("erasure.is-employee", 409,
		"This is an employee's address. The records must show who wrote, approved and sent each quote, so deactivate the user instead.")
)

// Offers and grants.
var (
	NoLiveOffer   = define("offer.not-live", 409, "The quote has no live offer.")
	OtherTerms    = define("offer.other-terms", 409, "The form is for other terms than this offer's. Open the link again.")
	TooManyCodes  = define("signing.too-many-codes", 429, "This link has had as many codes as it may for now.")
	SignerOutside = define("signer.outside-domains", 409,
		"A signer named a colleague at an address outside the customer's domains.")
	AwaitsCountersignature = define("booking.awaits-countersignature", 409, "The seller has not countersigned yet.")
	GrantUsedUp            = define("capability.use-limit-exceeded", 409, "This has already been used as often as it allows.")
	GrantExpired           = define("capability.expired", 409, "This has expired.")
	GrantStopped           = define("capability.stopped", 409, "This was stopped by its issuer.")
	GrantCancelled         = define("capability.cancelled", 409, "This was cancelled.")
	GrantOutOfScope        = define("capability.out-of-scope", 403, "This does not cover what you tried to use it for.")
)
