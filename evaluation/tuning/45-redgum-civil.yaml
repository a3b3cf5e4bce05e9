# Invented deal. Model-written and model-labelled.
name: Redgum Civil
industry: Construction
people:
  mick:
    name: Mick Dwyer
    email: mick@redgum-civil.example
    side: buyer
  tahlia:
    name: Tahlia Boyd
    email: tahlia@redgum-civil.example
    side: buyer
  simon:
    name: Simon Achebe
    email: simon@vendor.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-06-02
  subject: Site office chat
  passages:
  - by: mick
    text: You'll have to speak up, they're compacting right outside.
  - by: simon
    text: I said, thanks for having me. How many crews have you got going?
  - by: mick
    text: Nine, ten with the bridge. That's the council job, took them three years to get planning approval and now they want it by Christmas.
  - by: simon
    text: And timesheets are all on paper?
  - by: mick
    text: Dockets, yeah. They go through the wash, they blow out of the ute, and then blokes get paid wrong and I've had two good operators quit over it.
  - by: simon
    text: Here's the app. You tap the job, tap start, that's it.
  - by: mick
    text: Does it work with gloves?
  - by: simon
    text: Depends on the gloves.
  - by: mick
    text: Tell you what, I'll take this to the directors meself on Monday and I won't let up till they say yes. They listen to me, I got them onto the GPS graders. You want a pie? Van comes at half ten.
  - by: simon
    text: I'd love one. Is it the directors who hold the money?
  - by: mick
    text: Hang on, that's the concrete. Yeah, mate, gate two. No, two. Sorry, where were we? Show us the bit with the photos.
- id: e2
  kind: email
  at: 2026-06-10
  subject: Timesheet app
  passages:
  - by: tahlia
    text: 'Hi Simon,


      I look after payroll and Mick has asked me to get in touch. He gave the directors a twenty minute speech about your app on Monday and has been ringing the other foremen to get them on side. I have a few questions. Does it handle the wet weather allowance, can it split a day across two cost codes, and what happens when someone forgets to clock off and goes to the pub?


      Thanks, Tahlia'
  - by: simon
    text: Yes, yes, and it sends them a reminder at six and flags the entry for you. I've attached a two page guide to allowances.
- id: e3
  kind: email
  at: 2026-06-18
  subject: 'Re: Timesheet app'
  passages:
  - by: tahlia
    text: Thanks, that's clear. I think the idea is to try it with one crew and then have another chat about it, but no one's said when or who gets the final say. Our accountant has also mentioned an add-on called ClockCrew, which we might have a look at. I'm flat out with end of financial year until the middle of July, so don't be offended if I go quiet. The office phone is also playing up since the storm, and email is safer.
- id: e4
  kind: note
  at: 2026-06-19
  subject: Pipeline review
  passages:
  - by: simon
    text: Told my manager that this should save them fifteen hours of payroll admin a week, based on our calculator. Will drop in at the bridge site in July with some stubby holders and a couple of rugged phone cases. Remember to wear older shoes.
- id: e5
  kind: email
  at: 2026-06-22
  subject: Visit
  passages:
  - by: mick
    text: Simon, if you're coming out to the bridge use the north side, the south track's a bog since the rain and we've already pulled the surveyor out twice. Ring when you're at the cattle grid and someone will come and get you.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: yellow
    evidence:
    - event: e3
      quote: I think the idea is to try it with one crew and then have another chat about it, but no one's said when or who gets the final say.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: They go through the wash, they blow out of the ute, and then blokes get paid wrong and I've had two good operators quit over it.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e1
      quote: Tell you what, I'll take this to the directors meself on Monday and I won't let up till they say yes.
    - event: e1
      quote: They listen to me, I got them onto the GPS graders.
    - event: e2
      quote: He gave the directors a twenty minute speech about your app on Monday and has been ringing the other foremen to get them on side.
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e3
      quote: Our accountant has also mentioned an add-on called ClockCrew, which we might have a look at.
