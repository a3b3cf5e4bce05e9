# Invented deal. Model-written and model-labelled.
name: Northlight Studios, media archive
industry: Film and television
people:
  aroha:
    name: Aroha Ngata
    email: aroha@northlightstudios.example
    side: buyer
  felix:
    name: Felix Grant
    email: felix@northlightstudios.example
    side: buyer
  dina:
    name: Dina Weiss
    email: dina@reelvault.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-08-10
  subject: Archive sizes
  passages:
  - by: felix
    text: 'Kia ora Dina,


      We have about two petabytes, on a mix of tape and drives in shoeboxes. Most of it is natural history, plus
      nine seasons of a baking competition. Our aim is to save 200,000 dollars a year by getting out of the storage
      unit. I have put ten hours of penguins in the upload folder for you to try.


      Felix'
- id: e2
  kind: email
  at: 2026-08-13
  subject: Upload
  passages:
  - by: felix
    text: Dina, the second batch is crawling up now at about the speed of the animals in it. A few files have no
      sound, which is on purpose, as the recordist fell in. Anything labelled FINAL is not, and the one you want
      is usually FINAL2. The talent release forms are in the same folder by accident, so please skip those. Is there
      a limit on how long a file name can be?
- id: e3
  kind: meeting
  at: 2026-08-20
  subject: Search demonstration
  passages:
  - by: dina
    text: So if I type penguin falling over, there, forty-one clips.
  - by: aroha
    text: Oh, that's Gerald. We know that one. Can it find by who's speaking?
  - by: dina
    text: Once you've named them one time, yes.
  - by: felix
    text: Does it keep the original timecode? The last intern didn't.
  - by: dina
    text: Always. What do you need to see in order to pick something?
  - by: aroha
    text: It's got to transcribe te reo Māori properly, macrons and all, and we have to be able to take every file
      back out without a fee. Those are the two we'll be marking everyone on.
  - by: dina
    text: I'll run a sample for the first, and the second's in our standard terms. Felix mentioned two hundred thousand
      in savings?
  - by: aroha
    text: Yeah, nah, he's got to stop saying that. We went through it with the accountant and there's no saving
      at all, we're keeping the unit for props either way, so there's no number behind this.
  - by: felix
    text: In my defence it was a nice number.
  - by: dina
    text: No problem. Want to see the editing plug-in?
  - by: felix
    text: Yes please. Does it pull the full-res or a proxy?
  - by: dina
    text: Proxy first, and it swaps when you export.
  - by: aroha
    text: Sorry, that's the wind, the whole building does that. Welcome to Wellington.
  - by: dina
    text: I thought it was a sound effect.
  - by: aroha
    text: We've sold it as one.
- id: e4
  kind: slack
  at: 2026-08-24
  subject: Northlight sample
  passages:
  - by: dina
    text: Ran their interview reel through transcription. Macrons are there, but it wrote one place name three ways.
      Can somebody add a custom vocabulary to their workspace? I also need the pilot episode re-uploaded, as it
      stopped at 94 percent. The team has watched Gerald fall over about thirty times.
- id: e5
  kind: email
  at: 2026-09-07
  subject: Where things sit
  passages:
  - by: aroha
    text: 'Kia ora Dina,


      Thanks for the transcript, which our language adviser is reading this week. We''re seeing FrameKeep on Thursday
      as well, and our post house reckons it could rig up something similar, so it''s a three-horse race with no
      leader. We''ll probably have a chat about it among the producers after the shoot, maybe October, maybe later.


      I will be on a boat off Stewart Island from the 14th with no coverage. Felix can answer anything technical,
      though do check any figures he gives you. You are welcome to use the penguin clip at your staff meeting, but
      not on your website.


      Ngā mihi,

      Aroha Ngata

      Head of Production'
- id: e6
  kind: email
  at: 2026-09-08
  subject: 'Re: Where things sit'
  passages:
  - by: dina
    text: Thanks Aroha, and understood about the clip. I have added the place names to the vocabulary and will rerun
      the reel tonight. Safe sailing, and I hope that the albatrosses turn up on schedule.
labels:
  meddpicc_metrics:
    signal: red
    evidence:
    - event: e3
      quote: We went through it with the accountant and there's no saving at all, we're keeping the unit for props
        either way, so there's no number behind this.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e3
      quote: It's got to transcribe te reo Māori properly, macrons and all, and we have to be able to take every
        file back out without a fee.
    - event: e3
      quote: Those are the two we'll be marking everyone on.
  meddpicc_decision_process:
    signal: yellow
    evidence:
    - event: e5
      quote: We'll probably have a chat about it among the producers after the shoot, maybe October, maybe later.
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e5
      quote: We're seeing FrameKeep on Thursday as well, and our post house reckons it could rig up something similar,
        so it's a three-horse race with no leader.
