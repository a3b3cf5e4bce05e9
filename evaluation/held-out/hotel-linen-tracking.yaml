# Invented deal. Model-written and model-labelled.
name: "Hoteles Marazul, linen tracking"
industry: "Hospitality"
people:
  ines: {name: Inés Carrasco, email: ines.carrasco@marazul.example, side: buyer}
  alvaro: {name: Álvaro Benet, email: alvaro.benet@marazul.example, side: buyer}
  freya: {name: Freya Lindqvist, email: freya@looptag.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-09-01
    subject: "Samples received"
    passages:
      - {by: ines, text: "Dear Freya, the towels with the chip arrived yesterday. My housekeepers spent ten minutes looking for it and only one found it. We have put them in the wash with everything else. For our call, better after four, because in the morning we have two weddings leaving and a cycling team arriving.\n\nInés Carrasco\nExecutive Vice President, Rooms"}
  - id: e2
    kind: meeting
    at: 2026-09-08
    subject: "Video call"
    passages:
      - {by: freya, text: "What a view. Is that real or a background?"}
      - {by: ines, text: "Real, real, but if I turn the computer you see the bins. So, the towels survived."}
      - {by: freya, text: "They're good for three hundred washes. What's going on with linen at the moment?"}
      - {by: ines, text: "Uf. The sheets go to the laundry and they don't come back, and in August I had guests sitting in the lobby until seven in the evening because there was nothing to make the beds with. We were giving free dinners to apologise, it was a shame for all of us."}
      - {by: freya, text: "Do you know how much goes missing?"}
      - {by: ines, text: "I would say maybe fifteen, twenty percent a year, and if it was half of that I'd be happy, but this is my nose, eh, nobody has counted."}
      - {by: freya, text: "At a similar chain we got it down to three."}
      - {by: ines, text: "Mm. The reader, it's like an arch? Because the basement in Sitges is very low, the tall porters already go like this."}
      - {by: freya, text: "It can go on the wall instead. It's about the size of a pizza box."}
      - {by: ines, text: "Family size or normal?"}
      - {by: freya, text: "Normal. Thin crust."}
      - {by: ines, text: "Okay. And the chip, the guest can feel it? Because we have a lady who comes every June, thirty years already, and she feels everything, she is the princess with the pea."}
      - {by: freya, text: "It's sewn in the hem, it's soft, like a, like a bit of ribbon. And it doesn't track people, it only reads from a couple of metres."}
      - {by: ines, text: "Good, because they will ask. In the pool towels too? With the chlorine and the sun cream and all this?"}
      - {by: freya, text: "Those too, and bathrobes."}
      - {by: ines, text: "And it makes a noise? Beep, beep, all day?"}
      - {by: freya, text: "You can mute it."}
      - {by: ines, text: "Thank God. For the budget don't worry, this I can approve myself. Wait, somebody is, sí, ahora voy. Sorry, a peacock has come into the breakfast room. It's from the neighbour."}
  - id: e3
    kind: email
    at: 2026-09-10
    subject: "Proposal"
    passages:
      - {by: freya, text: "Dear Inés, the proposal for all six hotels is attached, with wall-mounted readers for Sitges. Page four shows the annual saving of €180,000 that we estimate from industry averages. I hope the peacock was returned without incident. Could you send me the ceiling heights for the other five basements when you have a moment?"}
  - id: e4
    kind: email
    at: 2026-09-22
    subject: "RE: Proposal"
    passages:
      - {by: alvaro, text: "Dear Ms Lindqvist, Mrs Carrasco has passed me your document. I am afraid there has been a misunderstanding, as she has no authority over investments, which are reserved to the owner, Mr Ferrer. He has seen the figure, will not fund it, and does not wish to arrange a meeting. His preference is that we carry on as we are, counting by hand and buying replacements each spring. Please tell us whether you would like the sample towels returned, and to what address.\n\nÁlvaro Benet, Administration\nYour personal data is processed in accordance with our privacy policy. Please think of the environment before printing on paper."}
      - {by: freya, text: "Dear Mr Benet, thank you for writing. Please keep the towels. They can be tumble dried as normal, though I'd avoid the ironer for the blue ones."}
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
      - {event: e2, quote: "I would say maybe fifteen, twenty percent a year, and if it was half of that I'd be happy, but this is my nose, eh, nobody has counted."}
  meddpicc_economic_buyer:
    signal: red
    evidence:
      - {event: e4, quote: "I am afraid there has been a misunderstanding, as she has no authority over investments, which are reserved to the owner, Mr Ferrer."}
      - {event: e4, quote: "He has seen the figure, will not fund it, and does not wish to arrange a meeting."}
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
      - {event: e2, quote: "The sheets go to the laundry and they don't come back, and in August I had guests sitting in the lobby until seven in the evening because there was nothing to make the beds with."}
      - {event: e2, quote: "We were giving free dinners to apologise, it was a shame for all of us."}
      - {event: e2, quote: "I would say maybe fifteen, twenty percent a year, and if it was half of that I'd be happy, but this is my nose, eh, nobody has counted."}
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
      - {event: e4, quote: "His preference is that we carry on as we are, counting by hand and buying replacements each spring."}
