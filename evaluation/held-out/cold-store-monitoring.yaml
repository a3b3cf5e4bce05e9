# Invented deal. Model-written and model-labelled.
name: "Harrowgate Chilled, temperature monitoring"
industry: "Cold-chain warehousing"
people:
  gail: {name: Gail Pemberton, email: gail@harrowgatechilled.example, side: buyer}
  tariq: {name: Tariq Mahmood, email: tariq@harrowgatechilled.example, side: buyer}
  owen: {name: Owen Pryce, email: owen@frostline.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-03-02
    subject: "Thursday visit"
    passages:
      - {by: owen, text: "Hi Gail, I'm on the 8:12 from Leeds, so should be at your gate by half nine. Do I need my own boots? I'll bring two of the probes for you to have a play with. Sites like yours generally save around £200,000 a year with us, and I'm happy to talk through how."}
      - {by: gail, text: "Boots yes, we have spare coats. Use the second entrance, as the first is dug up for the gas main and the satnav hasn't heard. Ask for me at the hut.\n\nGail Pemberton\nQuality Manager\nHarrowgate Chilled | Regional Food Logistics Champion 2025"}
  - id: e2
    kind: meeting
    at: 2026-03-05
    subject: "Walk round and sit-down"
    passages:
      - {by: owen, text: "Right, it's recording. Can you feel your hands yet? I can't."}
      - {by: tariq, text: "You get used to it. There's tea in that one, that one's, I don't know what that one is. Soup possibly."}
      - {by: owen, text: "So how did I come to get the call?"}
      - {by: gail, text: "Well, January. Chamber four drifted up over a weekend and nobody knew till the Monday, and we skipped thirty-one pallets of somebody else's prawns. That's the third time in a year, and the customer's told us one more and they take their stock elsewhere."}
      - {by: tariq, text: "It was minus two outside as well, which is, you know. You have to laugh."}
      - {by: owen, text: "And what would good look like, a year on?"}
      - {by: gail, text: "We paid out a hundred and forty thousand in spoilage claims last year and I've committed to getting that under thirty. That's from our own ledger, I pulled it Tuesday."}
      - {by: tariq, text: "These little aerials, do they snap? Because the lads on the reach trucks, they're not, they're not delicate people."}
      - {by: owen, text: "They bend. You can tie one in a knot, go on. The battery's five years, bit less in the blast freezer."}
      - {by: tariq, text: "Huh. And it's just the one screw?"}
      - {by: owen, text: "One screw or a cable tie. Tariq, as site director, I assume this would be yours to sign?"}
      - {by: tariq, text: "Ha, no, I get a parking space and that's about it. Anything this size would be Moira at group, I think, though since the restructure it might have moved to the new finance chap. Is that your phone or mine?"}
      - {by: owen, text: "Mine, sorry. Can we have a look at the loading bay before the wagons come in?"}
  - id: e3
    kind: email
    at: 2026-03-11
    subject: "Re: floor plans"
    passages:
      - {by: gail, text: "Owen, plans attached. The mezzanine isn't on them because it went up after they were drawn, so I've added it in biro. I took your probe to the managers' meeting yesterday and argued for it until the other two depots agreed to back me. I've written the internal case myself and I'll keep knocking on doors here until it's done. You left a glove in the canteen, by the way. Shall I post it?"}
      - {by: owen, text: "Keep it as a hostage. Thanks for the plans, the biro is perfectly legible. Our engineer wants to know whether the wall between chambers two and three is steel faced on both sides."}
  - id: e4
    kind: slack
    at: 2026-03-12
    subject: "Harrowgate survey"
    passages:
      - {by: owen, text: "Gail rang, steel on both sides. Can somebody add a second gateway to the drawing? Also the demo case has a broken latch, so carry it flat."}
  - id: e5
    kind: email
    at: 2026-03-17
    subject: "Test probe"
    passages:
      - {by: tariq, text: "Owen, the probe you left on my windowsill has started flashing amber, twice and then a gap. Is that bad? It's next to the radiator, if that matters. Also our electrician is asking whether the gateway wants its own spur or can share with the fly killer. He's only here Wednesdays. Sent from my phone, excuse thumbs."}
      - {by: owen, text: "Amber just means it's lonely and can't find a gateway. Hold the button for five seconds and it will go to sleep. Sharing a socket is fine, it draws less than a phone charger."}
labels:
  meddpicc_metrics:
    signal: green
    evidence:
      - {event: e2, quote: "We paid out a hundred and forty thousand in spoilage claims last year and I've committed to getting that under thirty."}
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
      - {event: e2, quote: "Anything this size would be Moira at group, I think, though since the restructure it might have moved to the new finance chap."}
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
      - {event: e2, quote: "Chamber four drifted up over a weekend and nobody knew till the Monday, and we skipped thirty-one pallets of somebody else's prawns."}
      - {event: e2, quote: "That's the third time in a year, and the customer's told us one more and they take their stock elsewhere."}
      - {event: e2, quote: "We paid out a hundred and forty thousand in spoilage claims last year and I've committed to getting that under thirty."}
  meddpicc_champion:
    signal: green
    evidence:
      - {event: e3, quote: "I took your probe to the managers' meeting yesterday and argued for it until the other two depots agreed to back me."}
      - {event: e3, quote: "I've written the internal case myself and I'll keep knocking on doors here until it's done."}
  meddpicc_competition: null
