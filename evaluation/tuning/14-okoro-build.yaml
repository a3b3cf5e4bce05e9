# Invented deal. Model-written and model-labelled.
name: Okoro Build, site diaries
industry: Construction
people:
  chidi:
    name: Chidi Okoro
    email: chidi@okorobuild.example
    side: buyer
  funmi:
    name: Funmi Bello
    email: funmi@okorobuild.example
    side: buyer
  sam:
    name: Sam Whitaker
    email: sam@sitequill.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-11-03
  subject: Call from the Lekki site
  passages:
  - by: funmi
    text: Can you hear me? They're pouring, so it's, let me enter the container. Okay.
  - by: sam
    text: Much better. How many floors are you up to?
  - by: funmi
    text: Seven of twelve. We'd be at eight if not for the rain.
  - by: sam
    text: And the foremen tried the app?
  - by: funmi
    text: Four of them. They like the voice notes. One is using it to record his choir practice, I've warned him.
  - by: sam
    text: Ha. Does the weather fill in properly?
  - by: funmi
    text: It does. The photos are slow when the network is bad but they go eventually. Me, I'll push this thing
      small small where I can, but I'm only three months in this company and I don't know yet who listens to me.
  - by: sam
    text: Understood. Would Mr Okoro be the decision maker, would you say?
  - by: funmi
    text: Let him come and talk for himself, he said he'll join next time. Can we add a box for diesel? We count
      diesel every evening.
  - by: sam
    text: You can add any box you like. I'll show you.
- id: e2
  kind: email
  at: 2026-11-06
  subject: Photos
  passages:
  - by: funmi
    text: Dear Sam, I have uploaded the photos from Tuesday, but they have come out in the wrong order, so it looks
      as if we are removing the building. Can they be sorted by the time they were taken? Also, the stamp is covering
      the part of the picture I want to show. Traffic on the bridge was terrible today, so I am only now seeing
      your message about the training. Thursday is fine.
- id: e3
  kind: meeting
  at: 2026-11-12
  subject: With the managing director
  passages:
  - by: chidi
    text: Good afternoon. I have ten minutes, they're waiting for me at the ministry.
  - by: sam
    text: Then I'll skip the slides.
  - by: chidi
    text: God bless you. Last year a client deducted ninety million naira from us for a delay that was his own fault,
      and we could not prove it because the site book had gone missing. I still don't sleep well over that, and
      it can happen again tomorrow on any of my sites.
  - by: sam
    text: Every entry is timed and backed up, so it can't go missing.
  - by: chidi
    text: 'It''s my company and my cheque book, and I''ve decided to pay for this. There''s no committee here: Funmi
      finishes her trial on the twenty-eighth, she reports to me that Monday, and I pick the package the same day.
      Do you bill in dollars?'
  - by: sam
    text: Dollars or naira, whichever you prefer.
  - by: chidi
    text: Naira. You're in Manchester? Which team?
  - by: sam
    text: City, I'm afraid.
  - by: chidi
    text: Champions, champions, every year the same noise. I'm Arsenal, so I know suffering. Funmi, has the driver
      come?
  - by: funmi
    text: He's at the gate, sir.
- id: e4
  kind: email
  at: 2026-11-16
  subject: Diesel box
  passages:
  - by: funmi
    text: 'Good morning Sam,


      Trust you had a good weekend. The diesel box is working, but it shows gallons and we need litres. Also, one
      foreman has changed his phone and cannot remember which number he registered with. Is there a way to print
      the whole week on one page? The consultant engineer likes to sign off each pour with his own pen, and he will
      not touch a screen.


      Warm regards,

      Funmi'
- id: e5
  kind: email
  at: 2026-11-16
  subject: 'Re: Diesel box'
  passages:
  - by: sam
    text: Morning Funmi. I have switched the whole account to metric, so litres should show after a refresh. Send
      me the foreman's name and I will move his login across. For the printout, choose Reports and then Week, and
      there is a space at the bottom for a signature and a stamp. His choir recordings are safe, by the way, and
      rather good.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e3
      quote: It's my company and my cheque book, and I've decided to pay for this.
    - event: e3
      quote: 'There''s no committee here: Funmi finishes her trial on the twenty-eighth, she reports to me that
        Monday, and I pick the package the same day.'
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e3
      quote: 'There''s no committee here: Funmi finishes her trial on the twenty-eighth, she reports to me that
        Monday, and I pick the package the same day.'
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e3
      quote: Last year a client deducted ninety million naira from us for a delay that was his own fault, and we
        could not prove it because the site book had gone missing.
    - event: e3
      quote: I still don't sleep well over that, and it can happen again tomorrow on any of my sites.
  meddpicc_champion:
    signal: yellow
    evidence:
    - event: e1
      quote: Me, I'll push this thing small small where I can, but I'm only three months in this company and I don't
        know yet who listens to me.
  meddpicc_competition: null
