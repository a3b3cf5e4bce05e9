# Invented deal. Model-written and model-labelled.
name: Altamira Telecom, support call review
industry: Telecommunications
people:
  renata:
    name: Renata Campos
    email: renata@altamiratel.example
    side: buyer
  bruno:
    name: Bruno Teixeira
    email: bruno@altamiratel.example
    side: buyer
  otavio:
    name: Otavio Lins
    email: otavio@altamiratel.example
    side: buyer
  julia:
    name: Julia Stern
    email: julia@heardwell.example
    side: seller
  max:
    name: Max Oduya
    email: max@heardwell.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-07-01
  subject: Pilot read-out
  passages:
  - by: julia
    text: Bom dia, and that's all my Portuguese, I'm sorry.
  - by: renata
    text: It's enough, it's enough. Bruno is coming, he's stuck on the Marginal.
  - by: max
    text: So we ran fifty thousand calls. This chart is the reasons people give for ringing. Eighteen percent mention
      a competitor's promotion, mostly for fibre.
  - by: renata
    text: Yes, in the interior it's a war. What's the grey part?
  - by: max
    text: Silence. Hold music, mostly. We know your hold music very well now.
  - by: renata
    text: Everybody hates it. Look, the pilot group went from sixty-eight to seventy-seven percent solved on the
      first call, and my controller confirms each point is worth one point two million reais a year.
  - by: bruno
    text: Sorry, sorry, good morning. What did I lose?
  - by: renata
    text: The music. Julia, I already showed these results to the president and two directors, I told them it's
      you or I don't deliver my year.
  - by: julia
    text: Thank you. So you'd be approving the spend?
  - by: renata
    text: I wish. I make the noise, the money is upstairs.
  - by: bruno
    text: Does it understand the accent from the Northeast? Our Recife centre speaks very fast.
  - by: max
    text: It's within a point of São Paulo. I can send the breakdown.
  - by: bruno
    text: And it hides the card numbers?
  - by: max
    text: In the audio and in the text.
  - by: bruno
    text: Because people, they just say it, you know, you ask the name and they give the card, the dog's name, everything.
      And the, how do you say, when the customer decides to cancel, the steps the agent has to follow, can it check
      if he did them?
  - by: max
    text: Yep, you write them as a list and it ticks them off, uh, per call.
  - by: bruno
    text: Nice. Sorry, one second, somebody is at the door with a cake, I don't know whose.
- id: e2
  kind: email
  at: 2026-07-10
  subject: Approval
  passages:
  - by: otavio
    text: 'Ms Stern,


      Renata has been to my office three times this week. As the owner of the operations budget, I have approved
      the amount in your proposal and need no further authorisation. I will be in Brasília until the end of the
      month and do not need to be copied on technical matters.


      Otavio Lins

      Vice President, Operations

      Sent from my phone'
- id: e3
  kind: email
  at: 2026-07-15
  subject: Contract
  passages:
  - by: bruno
    text: 'Hi Julia,


      Good news from legal, they say the contract is simple and we should sign by the 24th. Separately, three supervisors
      in Recife cannot log in, I think because of the accents in their names. Can Max look? And please send the
      accent breakdown again, I deleted it by mistake.


      Abraço,

      Bruno'
- id: e4
  kind: slack
  at: 2026-07-16
  subject: Altamira logins
  passages:
  - by: max
    text: It was the cedilla. Fixed for all three and I've added a test. Their hold music is now stuck in my head
      for good.
  - by: julia
    text: Thanks. Can you also move the weekly call? It clashes with their town hall.
  - by: max
    text: Moved to Thursday, same hour. I sent Bruno the breakdown again as well.
- id: e5
  kind: email
  at: 2026-08-03
  subject: 'Re: Contract'
  passages:
  - by: bruno
    text: 'Julia,


      Please forget the date I gave you. Our privacy officer has vetoed the contract because recordings would leave
      Brazil, and procurement has cancelled the requisition. They will not reopen the paperwork while that clause
      is there.


      The logins are working now, thank you. The supervisors ask if the weekly report can arrive on Monday instead
      of Sunday, because it makes their phones ring during lunch with the family. I am on holiday from the 10th
      to the 14th, at my mother-in-law''s, so feel free to call.


      Bruno'
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: Look, the pilot group went from sixty-eight to seventy-seven percent solved on the first call, and
        my controller confirms each point is worth one point two million reais a year.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: As the owner of the operations budget, I have approved the amount in your proposal and need no further
        authorisation.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: red
    evidence:
    - event: e5
      quote: Our privacy officer has vetoed the contract because recordings would leave Brazil, and procurement
        has cancelled the requisition.
    - event: e5
      quote: They will not reopen the paperwork while that clause is there.
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: green
    evidence:
    - event: e1
      quote: Julia, I already showed these results to the president and two directors, I told them it's you or I
        don't deliver my year.
  meddpicc_competition: null
