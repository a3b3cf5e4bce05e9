# Invented deal. Model-written and model-labelled.
name: Little Acorns Nurseries
industry: Childcare
people:
  bev:
    name: Bev Thornton
    email: bev@little-acorns-nurseries.example
    side: buyer
  sunita:
    name: Sunita Gill
    email: sunita@little-acorns-nurseries.example
    side: buyer
  jack:
    name: Jack Moran
    email: jack@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-04-20
  subject: Parent app
  passages:
  - by: bev
    text: Hiya Jack, thanks for the leaflet and the stickers, the stickers went down a storm. We've got six nurseries round Nottingham, about four hundred children altogether. Best time to catch me is nap time, half twelve to two. If a small person answers the phone just ask for Bev and wait, it can take a while. x
- id: e2
  kind: meeting
  at: 2026-04-23
  subject: Nap time call
  passages:
  - by: bev
    text: I'm whispering because I'm next to the baby room.
  - by: jack
    text: I'll whisper too. So staff tap here for meals, here for sleeps, and the parent sees it straight away.
  - by: bev
    text: Aw. Can they do photos? We've some that aren't allowed in photos.
  - by: jack
    text: You mark those children once, and it warns whoever's posting.
  - by: sunita
    text: What about invoices with the funded hours? That's my bit.
  - by: jack
    text: It splits them out for you. How's that going at present?
  - by: sunita
    text: Badly, I do it by hand and we under-claimed from the council two terms running, that's money we'll never see again.
  - by: jack
    text: Do you know how much?
  - by: sunita
    text: Somewhere between five and fifteen thousand, at a guess, and I'd hope we'd stop most of that.
  - by: bev
    text: Sunita's been on at me about you every single day, she's even done a little presentation for the room leaders off her own bat.
  - by: jack
    text: So Sunita's the one who says yes?
  - by: bev
    text: She wishes! It's my business and my cheque book, duck, and I'm happy to pay what you've quoted. Oh, now one's woken up. That's Alfie, he'll set the rest off.
- id: e3
  kind: email
  at: 2026-04-30
  subject: Few questions
  passages:
  - by: sunita
    text: 'Hi Jack,


      Can grandparents have their own login? Can we hide the nappy log from anyone who doesn''t want that much detail? And does it run on the old tablets with the foam cases, which are about five years old and have been through a lot? We''re doing a sunflower competition this month and it would be sweet to put the heights on there.


      I''ve got all six managers agreed now, the last one took some persuading but I went over on my day off.


      Sunita'
  - by: jack
    text: Yes to grandparents and yes to hiding things. Send me the model number from the back of a tablet, if you can get the foam off, and I'll check.
- id: e4
  kind: email
  at: 2026-05-06
  subject: Tablets
  passages:
  - by: sunita
    text: Photo of the label attached. There was a raisin in the case. We're closed for staff training on the 22nd, which is paediatric first aid, so please don't ring that day as we'll all be on the floor with the dolls.
  - by: jack
    text: That model's fine, it just needs one update first, which takes about ten minutes on wifi. I'll steer clear of the 22nd. More stickers are in the post, including the dinosaur ones, and I'd like to be kept informed about the sunflowers.
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
    - event: e2
      quote: Somewhere between five and fifteen thousand, at a guess, and I'd hope we'd stop most of that.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: It's my business and my cheque book, duck, and I'm happy to pay what you've quoted.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Badly, I do it by hand and we under-claimed from the council two terms running, that's money we'll never see again.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e2
      quote: Sunita's been on at me about you every single day, she's even done a little presentation for the room leaders off her own bat.
    - event: e3
      quote: I've got all six managers agreed now, the last one took some persuading but I went over on my day off.
  meddpicc_competition: null
