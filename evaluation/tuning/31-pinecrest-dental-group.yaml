# Invented deal. Model-written and model-labelled.
name: Pinecrest Dental Group
industry: Dental clinics
people:
  marcy:
    name: Marcy Tull
    email: marcy@pinecrest-dental-group.example
    side: buyer
  raj:
    name: Raj Menon
    email: raj@pinecrest-dental-group.example
    side: buyer
  eli:
    name: Eli Navarro
    email: eli@vendor.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-05-04
  subject: Intro call
  passages:
  - by: marcy
    text: Sorry, sorry, I was on with the sign people, they've spelled Pinecrest with two s's on the new location. Okay. Hi!
  - by: eli
    text: No problem. How many locations does that make?
  - by: marcy
    text: Eleven. Twelve if you count the mobile van, which I don't. Our hygienists do a whole thing on pain management at the schools with it, it's very cute.
  - by: eli
    text: So what got you looking at reminders?
  - by: marcy
    text: People just don't show up, and I've got dentists standing around empty chairs while the front desk spends all afternoon dialing. We run about fourteen percent no-shows, and I'd guess we could get to maybe nine or ten, but that's me spitballing.
  - by: eli
    text: Let me show you the text flow. The patient replies with a C to confirm, or taps the link to move it.
  - by: marcy
    text: Oh, that's sweet. Can it do a little tooth emoji? And what if it's a mom with three kids on the one phone number?
  - by: eli
    text: Yes to the tooth, and families get one combined message.
  - by: marcy
    text: Love it. I'm going to go to bat for this with Dr. Menon, you watch.
- id: e2
  kind: email
  at: 2026-05-12
  subject: Recording
  passages:
  - by: eli
    text: Hi Marcy, here is the recording along with the sample messages in English and Spanish. The part about families begins at minute eighteen. Good luck with the grand opening on Saturday, and I hope the sign gets fixed in time.
  - by: marcy
    text: Thank you!! Sign is fixed, balloons are ordered, the caterer thinks it's on Sunday but I am working on that.
- id: e3
  kind: email
  at: 2026-05-27
  subject: Some news
  passages:
  - by: marcy
    text: Eli, I wanted you to hear this from me. I've taken a job in Tucson and Friday is my last day, so I won't be able to push this for you after all. I never got to bring it up with the partners and nobody here is picking it up. My sister lives out there and the kids are thrilled about the pool. You've been so nice to deal with!
- id: e4
  kind: email
  at: 2026-06-03
  subject: 'Re: Introduction'
  passages:
  - by: eli
    text: Dr. Menon, Marcy and I had been discussing appointment reminders. Might you have fifteen minutes next week?
  - by: raj
    text: 'Mr. Navarro, I see patients all day and don''t take calls. Our practice software has a basic reminder feature included, and we are going to stay with that. You may leave a brochure with reception.


      Raj Menon, DDS

      This email may contain protected health information. If you received it in error, delete it.'
  - by: eli
    text: Thank you for the reply, Doctor. I'll drop one off when I'm next on that side of town, and I'll close the demo account that was set up in May so that your front desk stops receiving our sample texts. Congratulations on the new location, which looks great from the road.
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
    - event: e1
      quote: We run about fourteen percent no-shows, and I'd guess we could get to maybe nine or ten, but that's me spitballing.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: People just don't show up, and I've got dentists standing around empty chairs while the front desk spends all afternoon dialing.
  meddpicc_champion:
    signal: red
    evidence:
    - event: e3
      quote: I've taken a job in Tucson and Friday is my last day, so I won't be able to push this for you after all.
    - event: e3
      quote: I never got to bring it up with the partners and nobody here is picking it up.
  meddpicc_competition:
    signal: red
    evidence:
    - event: e4
      quote: Our practice software has a basic reminder feature included, and we are going to stay with that.
