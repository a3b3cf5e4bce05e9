# Invented deal. Model-written and model-labelled.
name: Tallis Dental Group, appointment reminders
industry: Dental practices
people:
  megan:
    name: Megan Tallis
    email: megan@tallisdental.example
    side: buyer
  joy:
    name: Joy Abara
    email: joy@tallisdental.example
    side: buyer
  pete:
    name: Pete Lund
    email: pete@chairtime.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-05-05
  subject: Lunch and learn
  passages:
  - by: pete
    text: There's turkey, veggie, and one that I think is tuna.
  - by: joy
    text: Leave the tuna for Dr. Tallis. She's finishing a crown.
  - by: pete
    text: So this is what the patient sees. They reply C to confirm.
  - by: joy
    text: What if they reply with a whole story? Because they will.
  - by: pete
    text: It comes to your inbox. If they mention pain or swelling it goes to the top.
  - by: megan
    text: Hi, sorry, don't get up. Is that tuna? What have I missed?
  - by: pete
    text: Just reminders. How's your schedule holding up?
  - by: megan
    text: I've got hygienists standing around at fifty dollars an hour because people just don't turn up, and it's
      the reason we didn't make a profit at the Eastside office. We run fourteen percent no-shows, and getting to
      eight is worth nine thousand a month to me, I did the math on Sunday.
  - by: pete
    text: That's about what I'd expect. And it's your name on the door, so.
  - by: megan
    text: It's my name, but I sold to a group two years ago, I can't buy a stapler. Somebody at the parent company
      in Dallas holds the budget for software, and I couldn't tell you who.
  - by: joy
    text: Can it do the six-month recall too? I do those on postcards with a cartoon tooth.
  - by: pete
    text: It can, and you can keep the tooth.
  - by: megan
    text: Does it know not to text at six in the morning?
  - by: pete
    text: You set quiet hours.
  - by: megan
    text: Good. I have a molar at one. Thanks for the sandwich.
- id: e2
  kind: email
  at: 2026-05-13
  subject: Tooth
  passages:
  - by: joy
    text: 'Hi Pete,


      Here is the cartoon tooth, scanned as well as I could. His name is Flossy. Our three offices have different
      hours on Fridays, which I have typed out below the picture. You asked about forms, and yes, new patients still
      sign the consent paperwork on a clipboard, and insurance pre-approval usually takes two weeks. You left a
      cooler here.


      Joy'
- id: e3
  kind: email
  at: 2026-05-19
  subject: Message wording
  passages:
  - by: joy
    text: Pete, I read through the sample texts. Can we take out the exclamation points? Nobody is that excited
      about a filling. For the kids' appointments it should go to the parent and use the child's first name, and
      if there are three kids back to back, one text would be nicer than three. The parking lot is being resealed
      on Thursday, so if you drop by, use the one at the bank.
- id: e4
  kind: email
  at: 2026-05-28
  subject: Heard back from Dallas
  passages:
  - by: megan
    text: 'Pete,


      I finally got a person on the phone. They told me there is no route for a single practice to get a new tool
      evaluated, and all such decisions are frozen indefinitely while they merge with another group. I''ve written
      to the regional director twice to make your case and lined up four other practice leads to do the same, and
      I intend to be a nuisance until they give in.


      Your cooler is now holding the staff''s sodas, so you may have to negotiate for it. I am at a conference in
      Denver next week learning about implants.


      Megan Tallis, DDS

      Founder and Clinical Director


      This message may contain protected health information. If you are not the intended recipient, notify the sender
      and destroy all copies.'
- id: e5
  kind: note
  at: 2026-05-29
  subject: Tallis
  passages:
  - by: pete
    text: Flossy looks fine at small sizes once the background is removed. Friday hours are entered in the demo
      account. Write off the cooler. Joy mentioned that I am overdue for a cleaning, which she could apparently
      tell from across the table, so I have booked one for July.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: We run fourteen percent no-shows, and getting to eight is worth nine thousand a month to me, I did
        the math on Sunday.
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e1
      quote: Somebody at the parent company in Dallas holds the budget for software, and I couldn't tell you who.
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: red
    evidence:
    - event: e4
      quote: They told me there is no route for a single practice to get a new tool evaluated, and all such decisions
        are frozen indefinitely while they merge with another group.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: I've got hygienists standing around at fifty dollars an hour because people just don't turn up, and
        it's the reason we didn't make a profit at the Eastside office.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e4
      quote: I've written to the regional director twice to make your case and lined up four other practice leads
        to do the same, and I intend to be a nuisance until they give in.
  meddpicc_competition: null
