# Invented deal. Model-written and model-labelled.
name: Ashgrove Property, lease abstraction
industry: Commercial real estate
people:
  thandi:
    name: Thandi Mokoena
    email: thandi@ashgroveprop.example
    side: buyer
  pieter:
    name: Pieter Nel
    email: pieter@ashgroveprop.example
    side: buyer
  rob:
    name: Rob Carver
    email: rob@leaselens.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-07-06
  subject: Sample leases
  passages:
  - by: thandi
    text: 'Hi Rob,


      Twenty leases are attached, as promised. They are all signed and countersigned, and a few have the tenant''s
      redlines still showing in the margin. The one for the pharmacy has a non-compete clause that runs to three
      pages, so that should be a good test. Our power is off from two to four today, in case I go quiet.


      Thandi'
- id: e2
  kind: email
  at: 2026-07-09
  subject: Missing pages
  passages:
  - by: thandi
    text: Rob, you are quite right, the bakery's lease jumps from page 8 to page 11. The scanner took three at once.
      I have redone it, and added the annexure with the floor plan, which is the one with the coffee ring. When
      you say abstract, is that just the summary table, or something else? I nodded on the phone but thought I had
      better ask. The power is back, for now.
- id: e3
  kind: meeting
  at: 2026-07-15
  subject: Results
  passages:
  - by: rob
    text: So each row's a lease, and if you click a date it jumps to the clause.
  - by: pieter
    text: Ja, okay. And the escalations, it got those?
  - by: rob
    text: Nineteen of twenty. The other was written in by hand.
  - by: pieter
    text: That'll be my father. He did deals on the bonnet of his car.
  - by: rob
    text: Have you ever missed a renewal date?
  - by: thandi
    text: I think there may have been one in Durban that slipped, and it's possibly cost us something, but I'd have
      to ask, it's more a niggle than a crisis.
  - by: rob
    text: And Pieter, how do you feel about the price?
  - by: pieter
    text: Look, I'm the one who says yes or no to the spend, and I'm sort of halfway, I want to see how the anchor
      tenant's renewal goes first.
  - by: rob
    text: That's fair. Is there a list of what it has to do?
  - by: pieter
    text: There's no list, we've got no requirements at all and I'm not going to draw any up. Can it do square metres?
      This says feet.
  - by: rob
    text: Sorry, yes. There.
  - by: thandi
    text: And parking bays, can those be their own column? Tenants fight about bays more than rent.
  - by: rob
    text: I'll add it today. Covered and open separately?
  - by: thandi
    text: Please. And shade-net, that's a third kind.
  - by: pieter
    text: Is that a cricket bat behind you?
  - by: rob
    text: It's my son's. I'm supposed to be oiling it.
  - by: pieter
    text: Not too much, hey. People drown them.
- id: e4
  kind: email
  at: 2026-07-29
  subject: Your order form
  passages:
  - by: thandi
    text: 'Hi Rob,


      The parking columns look right. If we go ahead, I expect our attorneys would want a look at your terms, and
      there might be an exchange control form for paying overseas, but I haven''t checked on either. I did say something
      nice about it at our Monday meeting, though I''m not really one for sticking my neck out.


      Pieter is in the Kruger until the 10th and has sent us eleven photos of the same leopard. Could you remove
      the lease for the car wash from the trial? They have moved out, and took the taps with them.


      Kind regards,

      Thandi Mokoena

      Portfolio Administrator


      No lease or offer to lease is binding until approved by the board and signed by an authorised director.'
- id: e5
  kind: note
  at: 2026-07-30
  subject: Ashgrove
  passages:
  - by: rob
    text: Car wash removed. Set the account to metres and rand. Passed the handwritten page to the product team
      as an example, with the names covered. There is a public holiday there on the tenth of August, so hold the
      next call until that Wednesday. Bat has had one light coat.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e3
      quote: Look, I'm the one who says yes or no to the spend, and I'm sort of halfway, I want to see how the anchor
        tenant's renewal goes first.
  meddpicc_decision_criteria:
    signal: red
    evidence:
    - event: e3
      quote: There's no list, we've got no requirements at all and I'm not going to draw any up.
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: yellow
    evidence:
    - event: e4
      quote: If we go ahead, I expect our attorneys would want a look at your terms, and there might be an exchange
        control form for paying overseas, but I haven't checked on either.
  meddpicc_identify_pain:
    signal: yellow
    evidence:
    - event: e3
      quote: I think there may have been one in Durban that slipped, and it's possibly cost us something, but I'd
        have to ask, it's more a niggle than a crisis.
  meddpicc_champion:
    signal: yellow
    evidence:
    - event: e4
      quote: I did say something nice about it at our Monday meeting, though I'm not really one for sticking my
        neck out.
  meddpicc_competition: null
