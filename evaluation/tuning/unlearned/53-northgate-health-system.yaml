# Invented deal. Model-written and model-labelled.
name: Northgate Health System
industry: Hospitals
people:
  monica:
    name: Monica Reyes
    email: monica@northgate-health-system.example
    side: buyer
  stuart:
    name: Stuart Bell
    email: stuart@northgate-health-system.example
    side: buyer
  alicia:
    name: Alicia Fong
    email: alicia@northgate-health-system.example
    side: buyer
  derek:
    name: Derek Olsen
    email: derek@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-01-06
  subject: Operating room scheduling
  passages:
  - by: monica
    text: 'Derek,


      Thank you for your patience over the holidays. I have reserved Conference Room B in the east pavilion for January 14. You will need to check in at the vendor kiosk and show proof of a flu vaccination. Dr. Bell will join between cases, so his timing may be unpredictable. Please keep the presentation to twenty minutes.


      Monica Reyes, RN

      Perioperative Services'
- id: e2
  kind: meeting
  at: 2026-01-14
  subject: Perioperative review
  passages:
  - by: derek
    text: I'll start with the block view. Each row is a room, and the hatched areas are time that was held but not used.
  - by: stuart
    text: Whose data is that?
  - by: derek
    text: Made up. Any resemblance to your orthopedic surgeons is accidental.
  - by: stuart
    text: Hm. We have patients waiting eleven weeks for a hip while rooms stand dark on Friday afternoons, and I find that indefensible.
  - by: monica
    text: Prime-time utilization is 64 percent, and leadership has set 75 as the goal for next fiscal year.
  - by: derek
    text: When a surgeon isn't going to fill a block, the office gets a nudge to release it.
  - by: stuart
    text: By text? I don't read email.
  - by: derek
    text: By text, yes.
  - by: stuart
    text: I chair the surgical executive committee, and I intend to put my weight behind this one. That's my pager. Monica, if there's a sandwich left, hide it for me.
  - by: monica
    text: I will. Derek, does it show the pain clinic's procedure rooms as well, or just the main suite?
  - by: derek
    text: Any room that you schedule. You choose which appear.
- id: e3
  kind: email
  at: 2026-01-29
  subject: Supply chain intake
  passages:
  - by: alicia
    text: 'Mr. Olsen,


      Your request has been assigned to me. Before signature we require a business associate agreement, an IT security risk review and legal approval of the master terms, in that order. The security review is booked for February 16 and we are on schedule to execute by March 31. Please use the reference number in the subject line on all correspondence, and do not send attachments larger than ten megabytes, as they are silently discarded.


      Alicia Fong'
- id: e4
  kind: email
  at: 2026-02-05
  subject: Quick update
  passages:
  - by: monica
    text: Derek, Dr. Bell cornered the CFO in the cafeteria yesterday and made your case better than you did. She is the one who has to fund it, and so far all she has said is that she'll think about it. On another note, the nurses asked whether the hallway display can be set to show first names only. And the parking office says they can refund your ticket if you still have the stub.
  - by: derek
    text: First names only is a setting, and I've attached a picture. The stub is long gone, but please thank them for me.
  - by: monica
    text: Picture looks good. For future visits, be aware that the east pavilion entrance closes on the ninth for construction, and the detour takes you through the basement past the laundry, which feels wrong but is in fact the way.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: Prime-time utilization is 64 percent, and leadership has set 75 as the goal for next fiscal year.
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e4
      quote: She is the one who has to fund it, and so far all she has said is that she'll think about it.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e3
      quote: Before signature we require a business associate agreement, an IT security risk review and legal approval of the master terms, in that order.
    - event: e3
      quote: The security review is booked for February 16 and we are on schedule to execute by March 31.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: We have patients waiting eleven weeks for a hip while rooms stand dark on Friday afternoons, and I find that indefensible.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e2
      quote: I chair the surgical executive committee, and I intend to put my weight behind this one.
    - event: e4
      quote: Dr. Bell cornered the CFO in the cafeteria yesterday and made your case better than you did.
  meddpicc_competition: null
