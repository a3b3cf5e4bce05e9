# Invented deal. Model-written and model-labelled.
name: Wattle Ridge Mining
industry: Mining
people:
  bruce:
    name: Bruce Kearney
    email: bruce@wattle-ridge-mining.example
    side: buyer
  shona:
    name: Shona Pike
    email: shona@wattle-ridge-mining.example
    side: buyer
  nadia:
    name: Nadia Farouk
    email: nadia@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-02-09
  subject: Flights
  passages:
  - by: shona
    text: Nadia, the charter leaves Perth at 5:40 on Tuesday and they're strict about the ten kilo bag limit. You'll need long sleeves and steel caps. Do the online induction beforehand or they won't let you off the bus; it takes about an hour and the quiz needs eighty percent to pass. The mess does a decent curry.
  - by: nadia
    text: Induction done, certificate attached. See you on Tuesday.
- id: e2
  kind: meeting
  at: 2026-02-17
  subject: Workshop visit
  passages:
  - by: bruce
    text: Grab a seat, shift those manuals. You had a cuppa?
  - by: nadia
    text: I have, thanks. So the tyre sensors would give you about four percent more truck availability, which on your fleet is three million a year.
  - by: bruce
    text: That's your brochure talking. How's it attach, is it on the valve?
  - by: nadia
    text: Inside the casing, on a patch. It goes in at the next tyre change. Are blowouts hurting you?
  - by: bruce
    text: Nah, honestly, since we regraded the haul roads tyres just aren't a problem for us.
  - by: shona
    text: We haven't got a target or a savings figure for this, and nobody's planning to work one out. It's more that head office likes us to see what's about.
  - by: nadia
    text: Fair enough. If it were free, would you fit it?
  - by: bruce
    text: If it were free I'd fit it to me ute. What's the range on the reader?
  - by: nadia
    text: Sixty metres or so. Most people put it at the fuel bay.
  - by: bruce
    text: Righto. That siren's just the Tuesday test, ignore it. Shona'll take you round the pit lookout after smoko, you get a good view of the new shovel from there.
- id: e3
  kind: note
  at: 2026-02-18
  subject: Trip notes
  passages:
  - by: nadia
    text: Long day, flight home delayed two hours by a storm. Fleet is thirty-one trucks of two makes. Bruce has been there for nineteen years and everyone seems to listen to him. Left a sample patch with the storeman.
- id: e4
  kind: email
  at: 2026-03-03
  subject: 'Re: Following up'
  passages:
  - by: nadia
    text: Thanks again for having me. I've attached the data sheet that Bruce asked about, plus the photo from the lookout. Would a trial on two trucks be of interest?
  - by: shona
    text: Great photo, it's going in the site newsletter. I asked our general manager, who controls all site spending, and she said no to funding it. We'll carry on with the hand gauges like we always have. Could you post the visitor pass back when you get a minute? Security keep chasing me about it.
  - by: nadia
    text: Sorry about that, I found it in my jacket pocket along with a pair of earplugs. It's going in an express bag this afternoon, addressed to the gatehouse. Tell Bruce he's welcome to keep the sample patch, and that I have finally got the red dust out of my laptop keyboard.
labels:
  meddpicc_metrics:
    signal: red
    evidence:
    - event: e2
      quote: We haven't got a target or a savings figure for this, and nobody's planning to work one out.
  meddpicc_economic_buyer:
    signal: red
    evidence:
    - event: e4
      quote: I asked our general manager, who controls all site spending, and she said no to funding it.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: red
    evidence:
    - event: e2
      quote: Nah, honestly, since we regraded the haul roads tyres just aren't a problem for us.
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e4
      quote: We'll carry on with the hand gauges like we always have.
