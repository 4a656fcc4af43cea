package matrix_test

var contractPageRows = []matrixRow{
	{access: onQuote(quoteSeers), routes: "page GET /contracts/{id}", on: aBookedDeal},
	{access: onQuote(owner), routes: "page POST /contracts/{id}/amendments, page POST /contracts/{id}/renewals", on: aSubscription},
	{access: by(reps | dealDesk | overseers), routes: "GET /renewals?withinDays=365&mine=&cursor="},
}
