/** A pattern that matches where a word begins with any of these. */
const anyOf = (list: string): RegExp =>
  new RegExp(
    `(?<!\\p{L})(?:${list
      .trim()
      .split(/\s*,\s+/)
      .join("|")})`,
    "iu",
  );

export const THIS_MESSAGE = anyOf(`this (?:electronic |e-?)?(?:mail|message|communication|transmission|correspondence),
  the (?:information|contents?) (?:transmitted|contained (?:herein|in this)),
  diese[rs]? (?:e-?mail|mail|nachricht), ce (?:message|courriel|mail), cet e-?mail, est[ae] (?:mensa|correo|e-?mail),
  quest[ao] (?:messaggio|e-?mail|comunicazione), dit (?:e-?mail)?bericht, deze e-?mail, de[nt][nt][ae] (?:e-?|mail|med|besked)`);
const CONFIDENTIAL = anyOf("confiden, privileg, vertraulich, vertrouwelijk, riservat, fortrolig, konfidenti");
const RECIPIENT =
  anyOf(`intended (?:solely |only |exclusively )?(?:for the|recipient), (?:solely|only) for the, addressee,
  named recipient, received (?:this|it)(?: \\S+){0,2} (?:in error|by mistake), adressat, empfänger, irrtümlich, destinat[aá],
  geadresseerde, mottagare, modtager, mottaker`);
const DISCLAIMED =
  anyOf(`(?:no|not accept(?: any)?) (?:liability|responsibility), (?:views|opinions)(?: \\S+){0,3} (?:expressed|presented),
  (?:scanned|checked|swept) (?:for|by)(?: \\S+){0,3} (?:virus|malware), strictly prohibited, unauthori[sz]ed (?:use|review|disclosure|access)`);
const OUTSIDE = anyOf(`(?:originate[ds]|came|comes|sent|is|was|received)(?: \\S+){0,2} (?:from )?(?:outside|externally),
  from an? (?:external|untrusted) (?:sender|source|address|e-?mail), außerhalb, externen (?:absender|quelle), extérieur,
  expéditeur externe, fuera de, remitente externo, dall.esterno, buiten de, uden ?for, utanför, utenfor`);
const DO_NOT_CLICK = anyOf(
  "(?:not|never|don.t|before|when|avoid) (?:click|open), klicken, öffnen, cliquez, ouvrez, haga clic, klik",
);
const LINKS = anyOf("links?, attachments?, anhänge, liens?, enlaces, bijlagen");
const SENDER = anyOf("sender, absender, expéditeur, remitente, afzender, avsändare, afsender, avsender, external");

/** What a warning about a mail speaks of, and news seldom does. */
export const CAUTION =
  anyOf(`senders?\\b, absender, expéditeur, remitente, afzender, (?:you|not|before) click, klicken, cliquez, phish,
  (?:extern\\p{L}*|outside|this) (?:e-?mail|mail|message|nachricht), (?:e-?mail|mail|message) (?:is |from )?(?:extern|outside)`);

/** Each is the signs that a paragraph must all have, to be one that a server or a program added. */
export const NOTICES: readonly (readonly RegExp[])[] = [
  [THIS_MESSAGE, CONFIDENTIAL, RECIPIENT],
  [THIS_MESSAGE, DISCLAIMED],
  [
    RECIPIENT,
    anyOf("(?:notify|contact|inform|advise) (?:the sender|us), delete, destroy, prohibited"),
    anyOf("if you"),
  ],
  [
    /^(?:[\p{L} ]{1,25}: )?This e-?mail (?:and|\(including|together)\b[^.]{0,60}\b(?:is|are|may)\b[^.]{0,30}confidential/iu,
  ],
  [
    /^\W*(?:[\p{L} ]{1,25}[:!.\]*–-]+ *){0,2}(?:this|diese|ce|cet|est[ae]|quest[ao]|deze|dit|de[nt][nt][ae]) /iu,
    THIS_MESSAGE,
    OUTSIDE,
    /^(?!.* (?:I|we|because) )/,
  ],
  [DO_NOT_CLICK, LINKS, SENDER],
  [/^(?:You|Some people\b.{0,40}) don.t often get e-?mail from /i],
  [/^You(?: are|.re| have)? receiv(?:ed|ing) this (?:\S+ )?because/i],
  [/^Please consider the environment before printing/i],
  [
    anyOf("registered (?:in|as a charity in) (?:England|Scotland|Wales|(?:Northern )?Ireland)"),
    anyOf("registered office, (?:company|charity) (?:no|number|reg)"),
    /\d{5}/,
  ],
  [anyOf("sitz der gesellschaft, geschäftsführ, amtsgericht, registergericht"), /HRB ?\d/],
];

/** These could be somebody's words, anywhere but at the foot of a message. */
export const FOOTERS: readonly (readonly RegExp[])[] = [
  [
    /^(?:[-_]+ )?(?:to unsubscribe|unsubscribe\b|click here to unsubscribe|if you (?:no longer|do not|don.t) (?:wish|want) to receive)/i,
    /@|https?:|\b(?:click|here|this (?:list|group)|these|preferences)\b|^.{0,12}$/i,
  ],
  [/^To (?:view this discussion|post to this group)/i, /@|https?:/],
  [/^(?:[-_]+ )?\S+ mailing list(?:$| (?:-- )?\S+(?:@| at )\S)/i],
  [/^Reply to this email directly/i],
];

/** The label of a legal footer. */
export const FOOTER_OPENING = /^[\W_]*(?:\p{L}+ )?(?:disclaimer|notice)(?::|[\W_]*$)/iu;

/** Every sentence of a notice has one of these. A sentence beside it that has none is the writer's. */
export const HANDLING =
  anyOf(`e-?mail, mail, messag, mensa, nachricht, bericht, communicat, transmi, attach, anh[aä]ng, link, lien, enlace,
  sender, absender, expéditeur, remitente, recipient, address, adressat, empfänger, destinat, confiden, vertraulich, privileg, intended,
  disclos, distribut, copy, copi, kopi, forward, weiter, delet, destr, lösch, supprim, notif, prohibit, unauthori, interdit, gestattet,
  error, erreur, virus, liab, responsib, opinion, views, monitor, regist, subscri, receiv, extern, outside, caution, warning, attention, achtung,
  disclaimer, notice, important, phish, suspicious, safe, privacy, legal, unlawful, information, content, environment, thank, http, www,
  \\S+@, company (?:no|number), vat, hrb, geschäftsführ, sitz`);

const GRADE = `(?:highly |strictly |company |top |for )?(?:official(?: use only)?|sensitive|confidential|internal(?: use)?(?: only)?|restricted|(?:un)?classified|secret|protected|public|general|private|privileged|proprietary|external(?: e-?mail| sender| message)?|ext|extern|intern|vertraulich|confidentiel|interne|confidencial|tlp: ?\\w+)`;
/** A protective marking that is a sentence of its own, or leads into one: "[OFFICIAL: Sensitive]", "Classification: Internal". */
export const MARKING = new RegExp(
  `^[\\W_]*(?:(?:[\\p{L} ]{0,20}classifi\\p{L}+(?: as)?|sensitivity|sec|caution|warning)[:= -]+)?${GRADE}(?:(?: and |[ :/&–—-]+)${GRADE}){0,3}(?:[\\W_]*$| ?[.:!\\]*–—-]+ ?)`,
  "iu",
);
/** A firm may put its name before a marking. */
export const OWNER =
  /^(?:\p{Lu}[\p{L}.&]* ){1,3}(?:[–—|-] )?(?=CONFIDENTIAL|Confidential|INTERNAL|Internal Use|PROPRIETARY)/u;
/** A marking that is a sentence. */
export const CLASSED = new RegExp(
  `^this (?:e-?mail|message|information) (?:is|has been|contains|may contain) (?:(?:classified|marked|labell?ed)(?: as)?:? )?${GRADE}(?:(?: and |[ :/-]+)${GRADE}){0,2}(?: information| data)?(?:[.!] ?|$)`,
  "iu",
);
const INSTRUCTIONS = [
  String.raw`(?:do not|don.t|not (?:for|to be)|no|(?:it|this \S+) (?:must|should|may) not be) (?:\p{L}+ )?(?:forward|shar|distribut|cop|disclos|circulat|releas|print|click|open|reply)`,
  String.raw`(?:for )?(?:\p{L}+ )?(?:internal|official|staff|employees|members|recipients?|authori[sz]ed)(?: \p{L}+)? only`,
  "handle|(?:use|exercise|treat with|proceed with) (?:caution|care)|be (?:careful|cautious)",
  String.raw`(?:think|stop|verify|check|only)(?: \S+){0,3} (?:click|open|sender)`,
  "nicht weiter|ne pas (?:diffus|transf)|no (?:reenv|distrib)",
];
/** What may follow a marking. */
export const INSTRUCTION = new RegExp(`^(?:please )?(?:${INSTRUCTIONS.join("|")})[^\\d,;:]{0,90}$`, "iu");

const DEVICE =
  "i(?:phone|pad|os)|android|blackberry|samsung|galaxy|huawei|xperia|pixel|outlook|(?:yahoo|proton|g|aol) ?mail|(?:mail|e-?mail|courrier) (?:for|für|pour) windows|(?:smart|cell ?)?phone|mobile?|tablet|superhuman|sparrow";
/** Any other make, which has capitals. */
export const SENT_FROM_MAKE = /^Sent from my(?: [\p{Lu}\d][\p{L}\d]*){1,5}$/u;
/** "Sent from my iPhone", "Von meinem iPad gesendet", "Get Outlook for Android". */
export const SENT_FROM = new RegExp(
  `^(?:(?:sent|envoyé|enviad[oa]|inviato|verzonden|verstuurd|sendt|skickat|gesendet|wysłane|odesláno|lähetetty|отправлено) (?:from|via|with|using|de|depuis|desde|do|da|dal|vanaf|met|fra|från|von|mit|z|ze|с|из) (?:\\S+ ){0,3}?(?:${DEVICE})\\b(?: \\S+){0,5}?(?<!,.*)(?:[.,–—-]* (?:so )?(?:please )?(?:excuse|forgive|apologies|sorry)\\b.{0,40})?|von meinem (?:\\S+ ){1,4}gesendet|\\p{L}+ outlook (?:for|für|pour|para|per|voor|til|för) (?:ios|android|mac)(?: \\p{L}+)?)\\.?(?: ?<http\\S+>)?$`,
  "iu",
);
