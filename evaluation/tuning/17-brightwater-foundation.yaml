# Invented deal. Model-written and model-labelled.
name: Brightwater Foundation, donor records
industry: Nonprofit
people:
  tess:
    name: Tess Malloy
    email: tess@brightwaterfdn.example
    side: buyer
  raymond:
    name: Raymond Achebe
    email: raymond@brightwaterfdn.example
    side: buyer
  chris:
    name: Chris Novak
    email: chris@givenly.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-03-03
  subject: So excited!!
  passages:
  - by: tess
    text: 'Chris!


      I loved the demo and I am going to be your biggest cheerleader over here. I will get this through if I have
      to bake for every trustee. Could you send the recording? Also, do you know if the mail merge handles couples
      with different last names, because we have offended the same two doctors three years running.


      Tess


      Help us reach our goal of 5,000 wells by 2030. Every $40 gives one person clean water.'
- id: e2
  kind: meeting
  at: 2026-03-17
  subject: Data walk-through
  passages:
  - by: chris
    text: So I had a look at the export, and you've got about twelve thousand records.
  - by: tess
    text: Some of them are dead. I mean, we know they are, there's a column.
  - by: chris
    text: I saw the column. Raymond, nice to meet you, you're on the finance side?
  - by: raymond
    text: I'm the finance side, yes, it's just me. I'm eating, forgive me.
  - by: chris
    text: Go ahead. What's hard at the moment?
  - by: raymond
    text: Monthly donors' cards expire and nobody notices, they just fall off, and that's why we had to cancel two
      village projects in the fall.
  - by: chris
    text: We retry the card and send a nice note automatically.
  - by: raymond
    text: If it won back, I don't know, thirty, maybe fifty thousand a year, that'd be meaningful, but I'm pulling
      that out of the air.
  - by: tess
    text: Can it do the gala seating? With little round tables?
  - by: chris
    text: It has little round tables.
  - by: tess
    text: Oh my gosh. And the silent auction, who the highest bidder is and so on?
  - by: chris
    text: That as well. People bid from their phones.
  - by: raymond
    text: Do the receipts come out with our tax number on them?
  - by: chris
    text: On every one, and there's a year-end statement.
  - by: raymond
    text: Fine. Tess, is this your yogurt I'm eating? It has a T on it.
- id: e3
  kind: note
  at: 2026-03-18
  subject: Import
  passages:
  - by: chris
    text: Found nine hundred duplicates, mostly Bob and Robert. The notes column has some very frank remarks that
      should not be visible to volunteers. Gala is May 9, black tie, and Tess has offered me a seat at the back.
      Need to ask support about households with two surnames.
- id: e4
  kind: email
  at: 2026-03-25
  subject: Table shapes
  passages:
  - by: tess
    text: Chris, tiny question. The venue has just told us that two of the tables are ovals, and I cannot find an
      oval. Would a rectangle do if I squint? Also, when I type a donor's name with an apostrophe the search goes
      blank, and we have a lot of O'Briens. I am out Friday for my daughter's spelling competition, where she is
      going up against a terrifying boy named Milo.
- id: e5
  kind: email
  at: 2026-04-14
  subject: Awkward news
  passages:
  - by: tess
    text: 'Hi Chris,


      I have been putting off writing this. I got my knuckles rapped for lobbying the trustees, and I''ve been taken
      off the project and can''t speak up for you any more. Our chair''s nephew has offered to put something together
      in spreadsheets for free, and that is the way they''re going.


      I feel terrible, since you did all that work on the duplicates. Would it be cheeky to ask for the cleaned
      file? The gala invitation still stands, and I have put you down for the chicken.


      Tess'
- id: e6
  kind: email
  at: 2026-04-15
  subject: 'Re: Awkward news'
  passages:
  - by: chris
    text: Not cheeky at all, Tess, it is your data. The file is attached, with the merged records on a second tab
      so that you can check them. I fixed the two doctors while I was in there. Chicken is perfect, and I will try
      to find my bow tie.
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
    - event: e2
      quote: If it won back, I don't know, thirty, maybe fifty thousand a year, that'd be meaningful, but I'm pulling
        that out of the air.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Monthly donors' cards expire and nobody notices, they just fall off, and that's why we had to cancel
        two village projects in the fall.
  meddpicc_champion:
    signal: red
    evidence:
    - event: e5
      quote: I got my knuckles rapped for lobbying the trustees, and I've been taken off the project and can't speak
        up for you any more.
  meddpicc_competition:
    signal: red
    evidence:
    - event: e5
      quote: Our chair's nephew has offered to put something together in spreadsheets for free, and that is the
        way they're going.
