# Invented deal. Model-written and model-labelled.
name: Lumen Street Media
industry: Advertising agency
people:
  zoe:
    name: Zoe Hart
    email: zoe@lumen-street-media.example
    side: buyer
  dev:
    name: Dev Kapoor
    email: dev@lumen-street-media.example
    side: buyer
  will:
    name: Will Tanner
    email: will@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-04-13
  subject: Resourcing tool
  passages:
  - by: zoe
    text: Will, hi. Sorry for the radio silence, we've been in a pitch against three other agencies for a crisps account and I've not seen daylight. We won! The client's chief buyer cried at the film. Anyway, I can do Thursday. Come to the studio, it's the black door next to the vape shop, and ring the top bell because the bottom one is a recording studio and they get cross.
- id: e2
  kind: meeting
  at: 2026-04-16
  subject: Studio visit
  passages:
  - by: will
    text: Congratulations on the crisps.
  - by: zoe
    text: Thank you, take a box, we've got hundreds. This is Dev, he does finance and, like, the bins.
  - by: will
    text: So this is everyone's week on one screen. You drag a job onto a person, and it goes red if they're overbooked.
  - by: zoe
    text: Oh, that's satisfying. Do it again.
  - by: dev
    text: Can freelancers see the rates of other freelancers?
  - by: will
    text: No, only admins see rates.
  - by: dev
    text: Good, that'd be a bloodbath. I'm going to be boring and say it's cost per seat and whether it talks to our accounts package, those two things decide it.
  - by: zoe
    text: And I'm going to be loud and say I want this one, I've already been round all the department heads and got them to back it.
  - by: will
    text: Zoe, you're Managing Partner, so I take it you can just say yes?
  - by: zoe
    text: God, no, everyone here's a managing partner. The holding company signs off all software, some man in New York called Alan, who I've never met.
  - by: dev
    text: Is there a dark mode? The designers will ask.
  - by: will
    text: There is.
  - by: zoe
    text: Someone's dog has got your lanyard, sorry. Gerald! Drop it.
- id: e3
  kind: slack
  at: 2026-04-24
  subject: Trial
  passages:
  - by: dev
    text: Imported the people list. It has put everybody's surname first, can that be flipped?
  - by: will
    text: Settings, then Display. Takes effect right away.
  - by: dev
    text: Ta. What's the difference between tentative and pencilled?
  - by: will
    text: Nothing at all, one is a custom label that Zoe added yesterday.
  - by: zoe
    text: It's a vibe thing. Btw I sent New York a three page love letter about you lot last night and I'm chasing them daily.
- id: e4
  kind: email
  at: 2026-05-05
  subject: Checking in
  passages:
  - by: will
    text: Hi both, the trial is due to end on Friday, so I've added two weeks to cover the bank holiday. Your campaign metrics dashboard question has gone to our product team. I also seem to have come away with someone's reading glasses in the box of crisps, tortoiseshell, one arm chewed.
  - by: dev
    text: Those are mine, and the chewing was Gerald. No hurry, I've got a spare pair. We're all at an awards do on Thursday, so expect nothing sensible on Friday.
  - by: will
    text: They'll go in a padded envelope today. Good luck on Thursday, and tell me if you win anything so that I can pretend to have had something to do with it. The crisps have been very popular here, apart from the pickle ones.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e2
      quote: The holding company signs off all software, some man in New York called Alan, who I've never met.
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: I'm going to be boring and say it's cost per seat and whether it talks to our accounts package, those two things decide it.
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: green
    evidence:
    - event: e2
      quote: And I'm going to be loud and say I want this one, I've already been round all the department heads and got them to back it.
    - event: e3
      quote: Btw I sent New York a three page love letter about you lot last night and I'm chasing them daily.
  meddpicc_competition: null
