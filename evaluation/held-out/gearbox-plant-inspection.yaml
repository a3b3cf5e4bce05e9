# Invented deal. Model-written and model-labelled.
name: "Vellmar Getriebebau, camera inspection"
industry: "Industrial manufacturing"
people:
  jens: {name: Jens Albrecht, email: j.albrecht@vellmar-getriebe.example, side: buyer}
  birgit: {name: Birgit Sauer, email: b.sauer@vellmar-getriebe.example, side: buyer}
  lucia: {name: Lucia Ferraro, email: lucia@optiscan.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-05-04
    subject: "Sample parts"
    passages:
      - {by: jens, text: "Dear Ms Ferraro, today we have sent forty gear wheels to your laboratory, in two wooden boxes. They are oiled, please use gloves. All dimensions on the drawings are metric, also the threads. We would like to have the boxes back, as they belong to the apprentices' workshop. On 14 May we have a public holiday and on the Friday nobody will be here.\n\nMit freundlichen Grüßen\nJens Albrecht, Production Engineering"}
      - {by: lucia, text: "Dear Mr Albrecht, both boxes arrived safely and are much admired. I'll send images next week. May I ask who made the dovetail joints?"}
  - id: e2
    kind: meeting
    at: 2026-05-19
    subject: "Review of sample images"
    passages:
      - {by: lucia, text: "Can you see my screen? It should be a very large tooth."}
      - {by: jens, text: "We see it. A moment, Mrs Sauer is searching for a chair. So."}
      - {by: lucia, text: "This is with the low-angle light, and the dark line there is from grinding."}
      - {by: jens, text: "Yes, that comes in the hardening process, it is normal, it is only colour. Can you make it bigger? Good. So I say how we will judge. Three points count for us, it must find cracks from zero point two millimetres, it must keep our cycle of eleven seconds, and no picture leaves the plant. The price comes only after these."}
      - {by: lucia, text: "Understood, and all three are fine. What is the project worth to you?"}
      - {by: jens, text: "The target from the plant is fifty parts per million at the customer, until end of next year. Controlling has calculated this with three hundred ten thousand euros less sorting cost per year."}
      - {by: birgit, text: "Excuse me, the picture is frozen, you are standing with the mouth open. Ah, now it goes again."}
      - {by: lucia, text: "Lovely, thank you. I was only saying that the lens has a cover, for the oil mist."}
      - {by: jens, text: "And who cleans this cover, and with what? Because the night shift cleans everything with brake cleaner, also the telephone."}
      - {by: lucia, text: "A dry cloth, once a week. It's glass, so it would survive. The menus can be in German, Turkish or Polish, each operator picks at login."}
      - {by: jens, text: "Swabian you don't have."}
      - {by: lucia, text: "Not in this release."}
      - {by: lucia, text: "And from here, how does it go?"}
      - {by: birgit, text: "In June runs a trial of two weeks on line three, then Quality writes its report, and on ninth July the investment committee makes the choice. There is no second round, what is decided on this day is valid."}
      - {by: jens, text: "For the trial you need how much compressed air?"}
      - {by: lucia, text: "None, only a socket, and about a metre of conveyor where nobody leans on it."}
      - {by: jens, text: "This second thing is more difficult."}
      - {by: birgit, text: "For fairness I tell you that Lumetrik will stand on line four in the same weeks, and we have until now no favourite."}
      - {by: lucia, text: "Thank you for telling me. Is there a hotel you'd recommend for our technician?"}
      - {by: jens, text: "The Linde. Not the one at the station, there one hears the goods trains."}
  - id: e3
    kind: email
    at: 2026-05-22
    subject: "Formalities"
    passages:
      - {by: birgit, text: "Dear Ms Ferraro, as promised, the commercial side. After an award we need your signed supplier declaration and acceptance of our purchasing conditions, then the works council confirms the cameras, and I issue the order within fifteen working days. Your declaration has already reached me and our legal department has no objection to your two changes. Your technician should bring safety shoes and an identity card. Photography in the yard is not permitted.\n\nBirgit Sauer, Purchasing\nVellmar Getriebebau GmbH. Managing directors: Dr. H. Roth, K. Wendt. Emails do not constitute a binding order."}
      - {by: lucia, text: "Thank you, Mrs Sauer. Paolo has both, and I have booked him into the Linde for twelve nights. He will bring the wooden boxes back with him in the van."}
labels:
  meddpicc_metrics:
    signal: green
    evidence:
      - {event: e2, quote: "The target from the plant is fifty parts per million at the customer, until end of next year."}
      - {event: e2, quote: "Controlling has calculated this with three hundred ten thousand euros less sorting cost per year."}
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
      - {event: e2, quote: "Three points count for us, it must find cracks from zero point two millimetres, it must keep our cycle of eleven seconds, and no picture leaves the plant."}
      - {event: e2, quote: "The price comes only after these."}
  meddpicc_decision_process:
    signal: green
    evidence:
      - {event: e2, quote: "In June runs a trial of two weeks on line three, then Quality writes its report, and on ninth July the investment committee makes the choice."}
      - {event: e2, quote: "There is no second round, what is decided on this day is valid."}
  meddpicc_paper_process:
    signal: green
    evidence:
      - {event: e3, quote: "After an award we need your signed supplier declaration and acceptance of our purchasing conditions, then the works council confirms the cameras, and I issue the order within fifteen working days."}
      - {event: e3, quote: "Your declaration has already reached me and our legal department has no objection to your two changes."}
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
      - {event: e2, quote: "For fairness I tell you that Lumetrik will stand on line four in the same weeks, and we have until now no favourite."}
