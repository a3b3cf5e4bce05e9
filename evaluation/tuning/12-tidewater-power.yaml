# Invented deal. Model-written and model-labelled.
name: Tidewater Power Cooperative, vegetation survey
industry: Utilities
people:
  earl:
    name: Earl Jessup
    email: earl@tidewaterpower.example
    side: buyer
  naomi:
    name: Naomi Fields
    email: naomi@tidewaterpower.example
    side: buyer
  curtis:
    name: Curtis Lyle
    email: curtis@tidewaterpower.example
    side: buyer
  beth:
    name: Beth Moreno
    email: beth@canopyscan.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-08-04
  subject: Feeder maps
  passages:
  - by: naomi
    text: 'Beth,


      The shapefiles for the eastern district are in the folder. They are in state plane feet, not meters, which
      has tripped up everyone who ever opened them. Earl can approve this on his own, so it should be quick. Our
      annual member picnic is on the 15th and the office will be empty that afternoon.


      Naomi Fields

      GIS and Planning'
- id: e2
  kind: email
  at: 2026-08-11
  subject: Pole numbers
  passages:
  - by: naomi
    text: Beth, to answer your question, the pole numbers that start with X are ones we share with the phone company,
      and the ones that start with 9 were put in after the big storm by crews from out of state, who numbered them
      however they liked. The metric on the last tab is just span length. You can ignore anything marked retired,
      though a few of those are still standing with ospreys on them.
- id: e3
  kind: meeting
  at: 2026-08-19
  subject: Sample results
  passages:
  - by: beth
    text: Red is anything within ten feet of the conductor. This stretch is along the creek.
  - by: earl
    text: That's the Dawson place. He came out with a shotgun last time we touched that pecan.
  - by: beth
    text: We can mark it as a sensitive customer.
  - by: earl
    text: That's one word for him. How old's this picture?
  - by: beth
    text: June. We refresh twice a year, leaf-on and leaf-off.
  - by: naomi
    text: Can it tell a dead pine from a live one?
  - by: beth
    text: Usually, by the color in the infrared. I'll show you in a sec.
  - by: earl
    text: What I've promised our members is tree outages cut from two hundred ten a year to one fifty, with the
      trimming bill held flat at three point one million. You hit those two numbers, it's paid for itself.
  - by: beth
    text: That's very doable. And you can sign for it?
  - by: earl
    text: Well, I thought so, and I know Naomi told you so. Turns out they took my spending authority away in the
      reorganization, and the only one who can okay it now is our new CFO, who's said flat out she won't fund it
      and won't meet with vendors.
  - by: beth
    text: Ah. Okay.
  - by: earl
    text: Yep. Show me the dead pines anyhow.
  - by: beth
    text: These gray ones here. You can sort by height and distance.
  - by: naomi
    text: Could the crews get that on a tablet without signal? There's nothing out past the county line.
  - by: beth
    text: They download the district in the morning and it syncs at night.
- id: e4
  kind: email
  at: 2026-08-28
  subject: Your question on contracting
  passages:
  - by: curtis
    text: 'Ms. Moreno,


      Naomi asked me to answer your question. Should it get that far, there would be some sort of insurance check
      and probably a legal read, though the procedure is being rewritten and I can''t give you steps or timing.
      I believe the operations committee may look at it in the fall, but no agenda has been set and I''m not certain
      that''s even the right body.


      Please note that we have gone to paper-free invoicing for all suppliers, and the post office box on our old
      letterhead is closed.


      Curtis Lyle

      Purchasing


      Call before you dig. This institution is an equal opportunity provider and employer.'
- id: e5
  kind: note
  at: 2026-09-01
  subject: Imagery
  passages:
  - by: beth
    text: Reprojected their files and the poles now sit on the road rather than in the bay. Cloud covered about
      six percent of the district in June, so I have asked for a second pass. Hurricane season means that Earl may
      be hard to reach through October. He recommends the barbecue place behind the substation, but only on Fridays.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e3
      quote: What I've promised our members is tree outages cut from two hundred ten a year to one fifty, with the
        trimming bill held flat at three point one million.
    - event: e3
      quote: You hit those two numbers, it's paid for itself.
  meddpicc_economic_buyer:
    signal: red
    evidence:
    - event: e3
      quote: Turns out they took my spending authority away in the reorganization, and the only one who can okay
        it now is our new CFO, who's said flat out she won't fund it and won't meet with vendors.
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: yellow
    evidence:
    - event: e4
      quote: I believe the operations committee may look at it in the fall, but no agenda has been set and I'm not
        certain that's even the right body.
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e4
      quote: Should it get that far, there would be some sort of insurance check and probably a legal read, though
        the procedure is being rewritten and I can't give you steps or timing.
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition: null
