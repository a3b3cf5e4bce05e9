# Invented deal. Model-written and model-labelled.
name: Hartwell Staffing
industry: Recruitment
people:
  dominic:
    name: Dominic Shaw
    email: dominic@hartwell-staffing.example
    side: buyer
  elaine:
    name: Elaine Wu
    email: elaine@hartwell-staffing.example
    side: buyer
  rosa:
    name: Rosa Marin
    email: rosa@vendor.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-01-19
  subject: Background check automation
  passages:
  - by: dominic
    text: Sorry, I'm eating, it's been that kind of day. Go.
  - by: rosa
    text: No problem. The candidate gets a link, photographs their ID, and the checks begin on their own.
  - by: dominic
    text: How long's the link good for?
  - by: rosa
    text: Seven days, with two reminders.
  - by: dominic
    text: Right, because we place warehouse people, and by the time our checks come back they've taken a job down the road, it's our biggest leak by a mile. We lose 120 starters a month that way, and halving it is worth ninety grand a quarter in margin.
  - by: rosa
    text: Are you looking at others?
  - by: dominic
    text: CheckPilot's the favourite, to be honest, they're cheaper and the boss plays golf with their guy.
  - by: elaine
    text: Can we put our own selection criteria in, like forklift tickets for certain clients?
  - by: rosa
    text: Yes, per client or per role.
  - by: elaine
    text: And does it cope with people who've got only one name? We've a few.
  - by: rosa
    text: It does. That was a fun month for our engineers.
  - by: dominic
    text: I've got mayonnaise on the keyboard. Elaine, you drive.
- id: e2
  kind: email
  at: 2026-01-27
  subject: Sandbox
  passages:
  - by: elaine
    text: Hi Rosa, I ran ten dummy candidates through. All fine, except that the text message comes from a number that looks like spam. Can it show our name instead? Also one of the consultants tried to verify his dog and it was correctly refused. We've got our annual kick-off in Birmingham on Thursday and Friday, so the office will be empty.
  - by: rosa
    text: I've registered your name as the sender, which takes a couple of days. Enjoy Birmingham, and commiserations to the dog.
- id: e3
  kind: email
  at: 2026-02-10
  subject: Things have moved
  passages:
  - by: dominic
    text: Rosa, bit of a turnaround. CheckPilot had that data breach last week and they're off the list for good, which leaves just you. Contract-wise I expect our data protection person will want a look, and there may be something from the insurers too, I'll find out. I'm skiing from Saturday, badly, and back on the 23rd. Elaine has my diary and most of my passwords.
- id: e4
  kind: email
  at: 2026-02-11
  subject: 'Re: Things have moved'
  passages:
  - by: rosa
    text: Thanks for the update, Dominic. I'll send our usual pack to Elaine so that it's waiting when you return. The sender name is live now, if anyone wants to try it, and I've cleared out the dummy candidates so the dashboard looks tidy. Come back with both knees intact.
  - by: elaine
    text: Tried it, and it shows as Hartwell now. He won't, he never does. Could you use my direct line from now on, as the switchboard is being replaced?
  - by: rosa
    text: Will do, I've updated the number on our side. If the new switchboard comes with hold music, may I put in a request for anything other than the pan pipes? I have had them in my head since our first call.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: We lose 120 starters a month that way, and halving it is worth ninety grand a quarter in margin.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e3
      quote: Contract-wise I expect our data protection person will want a look, and there may be something from the insurers too, I'll find out.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: Right, because we place warehouse people, and by the time our checks come back they've taken a job down the road, it's our biggest leak by a mile.
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e3
      quote: CheckPilot had that data breach last week and they're off the list for good, which leaves just you.
