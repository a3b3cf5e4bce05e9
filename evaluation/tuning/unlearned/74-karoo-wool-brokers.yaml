# Invented deal. Model-written and model-labelled.
name: Karoo Wool Brokers
industry: Agricultural trading
people:
  pieter:
    name: Pieter Botha
    email: pieter@karoo-wool-brokers.example
    side: buyer
  thandi:
    name: Thandi Mokoena
    email: thandi@karoo-wool-brokers.example
    side: buyer
  gemma:
    name: Gemma Rhodes
    email: gemma@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-10-12
  subject: Backup and recovery
  passages:
  - by: thandi
    text: 'Good day Gemma,


      Thanks for the call. We have the head office in Gqeberha and five depots, with one small server at each. Load shedding is scheduled from two to four tomorrow, so let''s rather do the morning. Pieter will dial in from the warehouse, where they''re busy with the catalogue for next week''s sale.


      Regards, Thandi'
- id: e2
  kind: meeting
  at: 2026-10-13
  subject: Morning call
  passages:
  - by: pieter
    text: Ja, morning, I'm here, I'm just standing between the bales so it's a bit muffled.
  - by: gemma
    text: I can hear you fine. What happens today if a server dies?
  - by: thandi
    text: Well, we found out in August, the ransomware got us and we missed an entire auction, and farmers who've been with us three generations took their clip elsewhere.
  - by: gemma
    text: I'm sorry. This is the restore screen. You pick a point in time and it starts the machine in our cloud.
  - by: pieter
    text: And it doesn't chew the whole line? The depots have got very thin internet.
  - by: gemma
    text: You can cap it during the day.
  - by: thandi
    text: We did have a list of must-haves, but management threw it out, and now there's nothing to judge anybody against.
  - by: gemma
    text: I can share a sample list. Do you have a recovery time in mind?
  - by: pieter
    text: Quicker than last time, hey, a day or two maybe, we haven't really pinned it down. Sorry, the forklift wants to be where I am.
- id: e3
  kind: email
  at: 2026-10-21
  subject: Sample checklist
  passages:
  - by: gemma
    text: Thandi, here is the checklist that I mentioned. Most of our clients rank immutable storage first and local support second, and they sign a three year agreement after a short legal review. I've also attached the bandwidth calculator, in which you only need to fill in the yellow cells.
  - by: thandi
    text: Thanks Gemma, I've saved them. The calculator asks for a password when I open it, is that right? The wool price was up four percent at the sale, so everyone's in a good mood and there was even a braai.
- id: e4
  kind: email
  at: 2026-11-02
  subject: 'Re: Sample checklist'
  passages:
  - by: pieter
    text: Gemma, Just so you know, my nephew reckons he can rig up something with a few external drives, and the old man is quite taken with that idea, so it's ahead of you at the moment. We close from the middle of December until the second week of January, like the rest of the country. If you're ever down this way, come and see a sale, it's quite a noise.
- id: e5
  kind: note
  at: 2026-11-03
  subject: Follow-up
  passages:
  - by: gemma
    text: Sent the unlocked calculator. Look up flights for the first sale of the new year, and find out what a micron is before I embarrass myself again.
  - by: gemma
    text: Thandi has a new mobile number, which is now on the contact record, and she prefers a message to a call.
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
    - event: e2
      quote: Quicker than last time, hey, a day or two maybe, we haven't really pinned it down.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: red
    evidence:
    - event: e2
      quote: We did have a list of must-haves, but management threw it out, and now there's nothing to judge anybody against.
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Well, we found out in August, the ransomware got us and we missed an entire auction, and farmers who've been with us three generations took their clip elsewhere.
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e4
      quote: Just so you know, my nephew reckons he can rig up something with a few external drives, and the old man is quite taken with that idea, so it's ahead of you at the moment.
