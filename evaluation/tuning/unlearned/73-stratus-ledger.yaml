# Invented deal. Model-written and model-labelled.
name: Stratus Ledger
industry: Software
people:
  naomi:
    name: Naomi Feld
    email: naomi@stratus-ledger.example
    side: buyer
  greg:
    name: Greg Tsai
    email: greg@stratus-ledger.example
    side: buyer
  harvey:
    name: Harvey Cole
    email: harvey@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-07-13
  subject: Sales tax engine
  passages:
  - by: naomi
    text: Harvey, I have 25 minutes on Wednesday. No slides please. We bill in 41 states and Canada. Greg owns the billing code and will have questions on the API. Naomi
- id: e2
  kind: meeting
  at: 2026-07-15
  subject: Working session
  passages:
  - by: greg
    text: What's your p99 on the calculate call?
  - by: harvey
    text: About eighty milliseconds.
  - by: greg
    text: And if you're down, do we fail open or what?
  - by: harvey
    text: Your choice. Most people cache the last rate and true it up.
  - by: naomi
    text: Just so you don't go hunting, I'm the buyer, the CFO gave me the budget and full discretion, and it's funded. Greg does a one week spike, we review it on the 27th, and I choose that day.
  - by: harvey
    text: Refreshingly clear. Who else is in the mix?
  - by: naomi
    text: Levyworks, and right now it's a coin flip.
  - by: greg
    text: Do credit memos have to reference the original invoice? We've got some old ones that don't.
  - by: harvey
    text: They don't have to, but the filing is cleaner if they do.
  - by: greg
    text: Cool. Sorry, my kid just walked in with a frog. One second.
  - by: harvey
    text: Take your time. We typically save a finance team forty hours a month, by the way.
  - by: naomi
    text: Everyone says forty. Is the sandbox rate limited?
- id: e3
  kind: slack
  at: 2026-07-21
  subject: Integration
  passages:
  - by: greg
    text: address validation is rejecting anything with a suite number in line one. is that on purpose
  - by: harvey
    text: It wants the suite in line two, but there's a lenient flag. Sending the doc link.
  - by: greg
    text: ok that works. your error messages are nicer than ours. also the signature header is base64 and the docs say hex, lost an hour to that
  - by: harvey
    text: Sorry. Docs are being fixed today.
  - by: greg
    text: np. frog has been released btw
- id: e4
  kind: email
  at: 2026-07-27
  subject: Result
  passages:
  - by: naomi
    text: Harvey, We reviewed both this morning and you beat Levyworks; I've told them it's over. Remaining steps are redlines from our counsel by Friday, the DPA, then my signature through our e-sign tool by August 7. Send a W-9 to the accounts payable alias and not to me. I'm offline on the 31st for a move.
- id: e5
  kind: email
  at: 2026-07-28
  subject: 'Re: Result'
  passages:
  - by: harvey
    text: Wonderful news, thank you. The W-9 has gone to accounts payable. I'll introduce your implementation lead tomorrow; she is in Denver, starts early and will want read access to a copy of the product catalog. Good luck with the move, and I hope that the new place has an elevator.
  - by: naomi
    text: It does not. Have her write to Greg directly, and ask her to skip the welcome video, as he has already watched it twice by accident while looking for the API keys page.
  - by: harvey
    text: Understood, no video. She'll write to him in the morning with a short list of what she needs.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: Just so you don't go hunting, I'm the buyer, the CFO gave me the budget and full discretion, and it's funded.
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e2
      quote: Greg does a one week spike, we review it on the 27th, and I choose that day.
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e4
      quote: Remaining steps are redlines from our counsel by Friday, the DPA, then my signature through our e-sign tool by August 7.
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e2
      quote: Levyworks, and right now it's a coin flip.
    - event: e4
      quote: We reviewed both this morning and you beat Levyworks; I've told them it's over.
