# Invented deal. Model-written and model-labelled.
name: "Alder Fork County, permit portal"
industry: "Local government"
people:
  denise: {name: Denise Kowalczyk, email: dkowalczyk@alderfork.example, side: buyer}
  hank: {name: Hank Tolliver, email: htolliver@alderfork.example, side: buyer}
  mira: {name: Mira Haddad, email: mira@civicgate.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-01-12
    subject: "Vendor information session"
    passages:
      - {by: denise, text: "Ms. Haddad, the session will be held in Annex B, behind the library. Meters are enforced until six. Please do not bring food or promotional items, as staff may not accept them. Responses will be scored 40 points for ease of use by residents, 35 for integration with our parcel maps, and 25 for five-year cost.\n\nDenise Kowalczyk, Purchasing Division\nAll correspondence with this office is a public record and may be disclosed on request."}
  - id: e2
    kind: meeting
    at: 2026-01-21
    subject: "Information session"
    passages:
      - {by: hank, text: "Is the, Denise, is the little light supposed to be red? Okay. Hank Tolliver, building official, twenty-six years. Sorry about the heat in here, it's either this or nothing."}
      - {by: mira, text: "It's fine. Could you walk me through a typical day at the counter?"}
      - {by: hank, text: "Sure. We got folks driving an hour each way to hand me a drawing, and then it sits in a tub, and we're so far behind that builders are laying off crews and hollering at my clerks. We lost a whole file for the new clinic last fall and it made the newspaper."}
      - {by: mira, text: "I'm sorry. What kinds of permits, mostly?"}
      - {by: hank, text: "Decks, septic, pole barns. Lot of pole barns. Had a fella last week wanted to know if a tree house needs one, and I said how high's the tree."}
      - {by: mira, text: "Does it?"}
      - {by: hank, text: "Did when I saw it. It had a bathroom. Now does your thing print on the big paper? The eleven by seventeen?"}
      - {by: mira, text: "Any size the printer takes. And inspectors can sign off on a footing right from the truck."}
      - {by: hank, text: "Huh. With gloves on?"}
      - {by: denise, text: "Hank, your radio."}
      - {by: hank, text: "Oh, for, hold on. Yeah, Carl. No. No, tell him it's gotta be forty-two inches, frost doesn't care what his brother-in-law says. Okay. Sorry. That's Carl, he's our other inspector, he's also the wrestling coach, they took state last year, two individual champions. Where were we? Gloves. Because it's nine below out there and I'm not taking mine off for anybody."}
      - {by: mira, text: "Thin ones. Denise, what happens after today?"}
      - {by: denise, text: "A panel of five scores the responses by February 13, the top response is demonstrated to department heads on the 24th, and the commissioners vote at their March 10 meeting. Questions go to me in writing. We can ride along on the state's master agreement, so the contract part should be quick."}
      - {by: mira, text: "That's good to hear. Is there a page limit?"}
      - {by: denise, text: "Thirty, not counting the cover. Please, no spiral binding, it jams the shelf."}
  - id: e3
    kind: note
    at: 2026-01-22
    subject: "After the session"
    passages:
      - {by: mira, text: "Three hours' drive, snow over the pass. By my own rough model they could cut turnaround by 60 percent, but I have not shown it to them. Need to find a print shop that does three-ring binders. Hank recommended the pie at the truck stop and he was right."}
  - id: e4
    kind: email
    at: 2026-02-04
    subject: "Correction regarding contract vehicle"
    passages:
      - {by: denise, text: "Ms. Haddad, I must correct something I said at the session. The county attorney has determined that the state master agreement does not cover hosted software, so we presently have no vehicle under which to contract with you. He has also rejected your indemnification clause, and no agreement can be executed while it stands. The scoring and meeting dates are unaffected. Our offices will be closed on February 16 for Presidents' Day."}
      - {by: mira, text: "Thank you for letting me know, Ms. Kowalczyk. I've forwarded your message to my colleagues. Our binders went out by courier this morning and should reach you on Friday."}
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
      - {event: e1, quote: "Responses will be scored 40 points for ease of use by residents, 35 for integration with our parcel maps, and 25 for five-year cost."}
  meddpicc_decision_process:
    signal: green
    evidence:
      - {event: e2, quote: "A panel of five scores the responses by February 13, the top response is demonstrated to department heads on the 24th, and the commissioners vote at their March 10 meeting."}
      - {event: e4, quote: "The scoring and meeting dates are unaffected."}
  meddpicc_paper_process:
    signal: red
    evidence:
      - {event: e4, quote: "The county attorney has determined that the state master agreement does not cover hosted software, so we presently have no vehicle under which to contract with you."}
      - {event: e4, quote: "He has also rejected your indemnification clause, and no agreement can be executed while it stands."}
  meddpicc_identify_pain:
    signal: green
    evidence:
      - {event: e2, quote: "We got folks driving an hour each way to hand me a drawing, and then it sits in a tub, and we're so far behind that builders are laying off crews and hollering at my clerks."}
      - {event: e2, quote: "We lost a whole file for the new clinic last fall and it made the newspaper."}
  meddpicc_champion: null
  meddpicc_competition: null
