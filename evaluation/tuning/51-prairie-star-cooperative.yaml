# Invented deal. Model-written and model-labelled.
name: Prairie Star Cooperative
industry: Agriculture
people:
  gene:
    name: Gene Halvorsen
    email: gene@prairie-star-cooperative.example
    side: buyer
  becky:
    name: Becky Strand
    email: becky@prairie-star-cooperative.example
    side: buyer
  luis:
    name: Luis Ortega
    email: luis@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-11-03
  subject: Grain ticketing
  passages:
  - by: becky
    text: 'Luis, harvest is about wrapped up so we can finally talk. Gene can do the 12th after the coffee crowd clears out. We''re the tall white elevator, you can''t miss it, it''s the only thing in town. If the scale light is red, don''t drive on it. Our basis and bids for the week are at the bottom, as always.


      Becky Strand, Office Manager

      Ask us about propane contracts! Sign by November 30 and lock in your price.'
- id: e2
  kind: meeting
  at: 2026-11-12
  subject: At the elevator
  passages:
  - by: gene
    text: You drive up from Fargo this morning? How were the roads?
  - by: luis
    text: Little slick by the river. So the driver pulls on, the reader picks up his tag and the ticket prints right at his window.
  - by: gene
    text: He doesn't get out?
  - by: luis
    text: Doesn't get out.
  - by: gene
    text: Some of them like getting out. That's how they get a cookie. But I'll admit, we had trucks backed up to the highway in October, and I watched members pull out of line and haul to the other guy.
  - by: becky
    text: We figured it at 300,000 bushels that drove off, and we need to get a truck through in four minutes instead of eleven to keep them.
  - by: luis
    text: That's doable. What happens next on your end?
  - by: gene
    text: I bring it to the board December 8, the seven of them vote, and that's that.
  - by: luis
    text: And are you pricing anybody else?
  - by: gene
    text: What's that printer do at thirty below?
  - by: luis
    text: It has a heater in the cabinet. We've got them running in Saskatchewan.
  - by: gene
    text: Huh. My wife's got people in Saskatchewan.
- id: e3
  kind: email
  at: 2026-11-20
  subject: Board packet
  passages:
  - by: luis
    text: Becky, here's the one page summary and a photo of the kiosk, as promised. Let me know if you need printed copies, and I'll overnight them.
  - by: becky
    text: I can print them here. Heads up that the board vote is still December 8, but it moved to 7 a.m. on account of the basketball game. A couple of the directors are saying we should just leave things be for another year, and it could go either way. Do you have a picture of it with snow on it? Gene thinks that'd go over better than the one with the palm tree.
- id: e4
  kind: email
  at: 2026-11-21
  subject: Snow picture
  passages:
  - by: luis
    text: Here are three, all taken last January. The man in the second one is the site manager, who has offered to show anyone around if they're ever up his way. The palm tree has been retired from all of my materials north of Kansas.
  - by: becky
    text: Perfect. Have a good Thanksgiving, we're closed that Thursday and Friday.
  - by: gene
    text: Luis, that second picture is more like it. Ask your fellow up there what he uses on the scale deck for ice, because we've tried three different things and every one of them either eats the concrete or gets tracked all over Becky's carpet.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: We figured it at 300,000 bushels that drove off, and we need to get a truck through in four minutes instead of eleven to keep them.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e2
      quote: I bring it to the board December 8, the seven of them vote, and that's that.
    - event: e3
      quote: Heads up that the board vote is still December 8, but it moved to 7 a.m. on account of the basketball game.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: But I'll admit, we had trucks backed up to the highway in October, and I watched members pull out of line and haul to the other guy.
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e3
      quote: A couple of the directors are saying we should just leave things be for another year, and it could go either way.
