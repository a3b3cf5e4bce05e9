# Invented deal. Model-written and model-labelled.
name: "Brightwater Dental Partners, patient phone system"
industry: "Dental practices"
people:
  kayla: {name: Kayla Brandt, email: kayla@brightwaterdental.example, side: buyer}
  raj: {name: Raj Venkataraman, email: raj@brightwaterdental.example, side: buyer}
  cole: {name: Cole Whitaker, email: cole@ringwell.example, side: seller}
events:
  - id: e1
    kind: meeting
    at: 2026-04-07
    subject: "Intro call"
    passages:
      - {by: cole, text: "Is that a drill I'm hearing?"}
      - {by: kayla, text: "Yeah, sorry, I'm in the Tempe office today and my desk shares a wall with room two. It's fine, he's numb, he's not in any pain. Go ahead."}
      - {by: cole, text: "Ha, okay. Tell me about the front desk."}
      - {by: kayla, text: "So, Mondays, right? The phones just ring and ring while the girls are checking people in, and new patients hang up and book with the place down the street. I've had two receptionists quit over it since Christmas. And it's nine offices, all set up different, because we bought them one at a time."}
      - {by: cole, text: "Would it be fair to say that's half a million a year walking out the door?"}
      - {by: kayla, text: "I mean, you said it, not me. Can the hold music be changed? Because right now it's like a pan flute."}
      - {by: cole, text: "Anything you like, you upload a file. Who else have you talked to?"}
      - {by: kayla, text: "We had a look at Dialtree but honestly you're way out in front. Oh, hang on, the lab guy's here, I have to sign for some crowns. Okay. Back. What was I saying?"}
      - {by: cole, text: "Pan flute."}
      - {by: kayla, text: "God. Yes."}
  - id: e2
    kind: email
    at: 2026-04-09
    subject: "Demo on the 15th"
    passages:
      - {by: cole, text: "Kayla, the invite is out for Wednesday at noon Arizona time. I've ordered sandwiches to the Mesa office, two vegetarian. Is there a screen in the break room, or should I bring one?"}
      - {by: kayla, text: "There's a TV, but the remote vanished in 2024. Dr. Venkataraman will come in between patients. No onions for him, please."}
  - id: e3
    kind: meeting
    at: 2026-04-15
    subject: "Demo"
    passages:
      - {by: cole, text: "So that's the call coming in, and it pops up here, and you can park it, or, whoops, or hang up on them, like I just did."}
      - {by: kayla, text: "Do the headsets go over the ear or in? Because Denny has the hair."}
      - {by: cole, text: "Over, but there's a neckband one too. I've got both in the car."}
      - {by: raj, text: "What is this green dot?"}
      - {by: cole, text: "That's, uh, that's presence, so it means Kayla's at her desk."}
      - {by: raj, text: "She is not at her desk, she's here eating a pickle."}
      - {by: cole, text: "It takes a couple minutes to catch up. And then voicemail comes through as text, so you can read it between patients, and you can, there's a little star if you want to come back to it."}
      - {by: kayla, text: "Oh, that's cute. Do we keep the same numbers? They're on the toothbrushes."}
      - {by: cole, text: "All the same numbers."}
      - {by: raj, text: "Can it text in Spanish?"}
      - {by: cole, text: "Spanish and about twelve others."}
      - {by: raj, text: "Good. So you know who you're talking to, I own the group, it's my money, and there's nobody I have to ask. Whatever we buy has to put the appointment straight into ChartMolar, no retyping, or I'm not interested."}
      - {by: cole, text: "Today we read from ChartMolar, and writing back is something we're exploring. There's an export, a nightly one."}
      - {by: raj, text: "Mm. Nightly. Okay, I have a root canal waiting. Is this one mine? It has onions."}
      - {by: kayla, text: "Other box."}
  - id: e4
    kind: email
    at: 2026-04-24
    subject: "Re: Checking in"
    passages:
      - {by: kayla, text: "Hi Cole, sorry to go quiet, we had a flood in the Chandler sterilization room. I know what I told you on our first call, but things have changed. Dialtree came back and booked a live appointment into our system while Dr. V watched, and they're now the ones he wants. Write-back is the one thing he won't bend on, and your nightly export doesn't meet it. Your HDMI adapter is at the Mesa front desk whenever you're passing.\n\nKayla Brandt, Operations\nThis message may contain protected health information. If you are not the intended recipient, notify our legal department and delete all copies."}
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
      - {event: e3, quote: "So you know who you're talking to, I own the group, it's my money, and there's nobody I have to ask."}
  meddpicc_decision_criteria:
    signal: red
    evidence:
      - {event: e3, quote: "Whatever we buy has to put the appointment straight into ChartMolar, no retyping, or I'm not interested."}
      - {event: e4, quote: "Dialtree came back and booked a live appointment into our system while Dr. V watched, and they're now the ones he wants."}
      - {event: e4, quote: "Write-back is the one thing he won't bend on, and your nightly export doesn't meet it."}
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
      - {event: e1, quote: "The phones just ring and ring while the girls are checking people in, and new patients hang up and book with the place down the street."}
      - {event: e1, quote: "I've had two receptionists quit over it since Christmas."}
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
      - {event: e4, quote: "Dialtree came back and booked a live appointment into our system while Dr. V watched, and they're now the ones he wants."}
