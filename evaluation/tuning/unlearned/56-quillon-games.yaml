# Invented deal. Model-written and model-labelled.
name: Quillon Games
industry: Video games
people:
  nate:
    name: Nate Brooks
    email: nate@quillon-games.example
    side: buyer
  sasha:
    name: Sasha Volkova
    email: sasha@quillon-games.example
    side: buyer
  irene:
    name: Irene Moss
    email: irene@vendor.example
    side: seller
events:
- id: e1
  kind: slack
  at: 2026-09-02
  subject: Build farm trial
  passages:
  - by: nate
    text: hey, agents are installed on six machines. the seventh is under someone's desk and we can't find whose
  - by: irene
    text: Six is plenty. Kick off a clean build whenever you're ready and I'll watch from here.
  - by: nate
    text: running. btw if you see folders called champion_select or boss_decision_tree that's just game stuff, they're huge, mostly textures
  - by: irene
    text: Noted. Cache is warming up now.
  - by: nate
    text: for context a full build is 3 hrs and the whole team just sits there, we blew our last publisher milestone because of it
- id: e2
  kind: meeting
  at: 2026-09-10
  subject: Trial results
  passages:
  - by: irene
    text: So the second run took twenty-six minutes. Did that match what you saw?
  - by: nate
    text: Yeah, yeah, I went to get a sandwich and it was done, it was kind of upsetting.
  - by: sasha
    text: Does it do the console toolchains? Both of them?
  - by: irene
    text: Both, provided that you supply the licences.
  - by: sasha
    text: And shader compiles, or is that a separate thing?
  - by: irene
    text: Same agent. There's a checkbox.
  - by: nate
    text: I mean, ballpark, it's maybe an hour a day per programmer back, could be half that, I haven't really measured.
  - by: irene
    text: Nate, you've been great. Can I call you our champion over there?
  - by: nate
    text: Uh, please don't, I'm a contractor, I've got zero pull here and I'm not going to be lobbying anybody.
  - by: sasha
    text: What's the little flame icon?
  - by: irene
    text: That's the slowest file in the build. Yours is something called utils dot h.
  - by: sasha
    text: Of course it is. Okay, I have a playtest at four, I need to go and put out chairs.
- id: e3
  kind: email
  at: 2026-09-22
  subject: Where we landed
  passages:
  - by: sasha
    text: 'Irene,


      Thank you for running the trial, it was well organised. We''ve decided to roll our own on top of an open source cache, and two of our engine programmers started on it yesterday. Please tell us how to uninstall the agents cleanly, and whether the logs on your side get deleted automatically, since file names could reveal things about an unannounced title. We did find the seventh machine. It was being used as a footrest.


      Sasha Volkova

      Technical Director'
- id: e4
  kind: email
  at: 2026-09-23
  subject: 'Re: Where we landed'
  passages:
  - by: irene
    text: Thanks for letting me know, Sasha. The uninstall script is attached and needs admin rights. Logs are purged after fourteen days, but I have asked for yours to go today and will forward the confirmation. I hope that the playtest went well, and I look forward to finding out what the unannounced title is at the same time as everyone else.
  - by: sasha
    text: Script worked on all six. Confirmation received too, thank you for the speed.
  - by: nate
    text: hey, unrelated, the hoodie you sent showed up and it's a kids' medium. no complaints, my niece is wearing it to school and telling everyone she works in developer tools. if there's an adult large lying around i wouldn't say no.
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
    - event: e2
      quote: I mean, ballpark, it's maybe an hour a day per programmer back, could be half that, I haven't really measured.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: for context a full build is 3 hrs and the whole team just sits there, we blew our last publisher milestone because of it
  meddpicc_champion:
    signal: red
    evidence:
    - event: e2
      quote: Uh, please don't, I'm a contractor, I've got zero pull here and I'm not going to be lobbying anybody.
  meddpicc_competition:
    signal: red
    evidence:
    - event: e3
      quote: We've decided to roll our own on top of an open source cache, and two of our engine programmers started on it yesterday.
