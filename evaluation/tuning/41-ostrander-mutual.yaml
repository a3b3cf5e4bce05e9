# Invented deal. Model-written and model-labelled.
name: Ostrander Mutual
industry: Insurance
people:
  carol:
    name: Carol Whitby
    email: carol@ostrander-mutual.example
    side: buyer
  len:
    name: Len Fusco
    email: len@ostrander-mutual.example
    side: buyer
  tasha:
    name: Tasha Greer
    email: tasha@ostrander-mutual.example
    side: buyer
  ben:
    name: Ben Adler
    email: ben@vendor.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-03-03
  subject: Claims intake discovery
  passages:
  - by: ben
    text: Are we waiting on anyone?
  - by: tasha
    text: Len's coming, he's, uh, he's fighting with the badge reader. Go ahead and start.
  - by: ben
    text: Okay. Walk me through what happens when a claim comes in.
  - by: tasha
    text: So it's email, fax, we still get fax, and then somebody opens it and types it into the system. After the hailstorm we were five weeks behind just keying things in, and policyholders were calling the state commissioner on us.
  - by: len
    text: Sorry, folks. They changed the badges. What'd I miss?
  - by: ben
    text: Just the hailstorm. Let me show you a roofing estimate going through. It pulls out the policy number, the address, and the line items.
  - by: len
    text: What if it's upside down? Half of them come in upside down.
  - by: ben
    text: It rotates them first.
  - by: len
    text: See, if we get first contact down from six days to one, that's the number I'm measured on, and that's what I'd call a win. And what about photos, does it do anything with photos, or does it just kind of staple them on?
  - by: ben
    text: It attaches them and reads any text that's in them.
  - by: tasha
    text: Can I have the recording after? I want to show my night crew.
- id: e2
  kind: email
  at: 2026-03-10
  subject: Sample documents
  passages:
  - by: tasha
    text: Ben, I've uploaded two hundred redacted samples. A few are from the farm book and mention things like hay balers and a prize bull, so don't be surprised. The underwriting criteria on page two of the long ones can be skipped, that's boilerplate we attach to everything. Let me know if the black boxes confuse the reader, because I did them by hand and some are crooked.
  - by: ben
    text: They came through fine. We'll have results by Friday, bull included.
- id: e3
  kind: email
  at: 2026-03-19
  subject: Where we are
  passages:
  - by: len
    text: Ben, results look good. Carol Whitby, our COO, is the only person who can release money for this; Tasha and I just make recommendations. Tasha has been selling it up and down the third floor, and she talked Carol into giving you half an hour. Carol's assistant will send a time. Park in the garage, not the street, since they tow after four.
- id: e4
  kind: meeting
  at: 2026-03-26
  subject: Executive briefing
  passages:
  - by: carol
    text: I've read the summary, so skip the slides. Where are you all based?
  - by: ben
    text: Minneapolis, mostly, with support in Dublin.
  - by: carol
    text: My daughter's at school in Minneapolis. Never wears a hat. Look, it's my call, and I'm comfortable with the hundred and forty thousand. How long does training take for someone who isn't good with computers?
  - by: ben
    text: About half a day, and we can do it here.
  - by: carol
    text: Fine. Tasha, find them a room with windows.
- id: e5
  kind: email
  at: 2026-03-30
  subject: Room
  passages:
  - by: tasha
    text: Ben, the only room with windows is the one on five that Marketing thinks it owns, so I've put a hold on it and will deal with the consequences, but you should know that the screen in there only takes the old kind of cable.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: See, if we get first contact down from six days to one, that's the number I'm measured on, and that's what I'd call a win.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e3
      quote: Carol Whitby, our COO, is the only person who can release money for this; Tasha and I just make recommendations.
    - event: e4
      quote: Look, it's my call, and I'm comfortable with the hundred and forty thousand.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: After the hailstorm we were five weeks behind just keying things in, and policyholders were calling the state commissioner on us.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e3
      quote: Tasha has been selling it up and down the third floor, and she talked Carol into giving you half an hour.
  meddpicc_competition: null
