/** Roundabout ways of saying a thing, and the plain way that the grammar knows. */
const REPHRASINGS: [RegExp, string][] = [
  [/\bthe (?:weekend|week|morning|afternoon|evening|night) of (?=\d|\p{Lu})/u, ""],
  [/\b(?:finished|completed) (mov|migrat|switch|upgrad)ing\b/, "$1ed"],
  [
    /\b(?:approved|agreed|announced|signed off on) an? (?:increase|rise|cut|reduction|change|extension) (?:in|of|to) (?=\D)/,
    "changed ",
  ],
  [
    /^(?=(?:Bumped|Raised|Lowered|Moved|Switched|Migrated|Upgraded|Increased|Reduced|Changed|Extended|Pushed|Renamed|Replaced) (?:the|our|from)\b)(.)(\w+)/,
    "We have $1$2",
  ],
  [/^.{1,40}?\b((?:the|our) [\p{L} -]+), which (?=(?:is |will )?now )/u, "$1 "],
  [/^We(?: now)?(?: have|['’]ve got) a new ([\p{L} -]+)[:,] /u, "Our $1 is now "],
  [/ ha(?:s|ve) a new ([\p{L} -]+)[:,] /u, " $1 is now "],
  [/\b(?:dropped|ditched|left|abandoned|retired) (.+?) (?:in favou?r of|for) (?=\p{Lu})/u, "replaced $1 with "],
  [/ at (?:a|any one) time\b/, ""],
  [/^By popular demand,? /, ""],
  [/\b(is|are) (up|down) (?=to |from )(?=.*\bfrom\b)/, "has gone $2 "],
  [/ by (?:an? |\S+ )?\S+,? (?=to |from )/, " "],
  [/^There (?:is|are) (now |currently |only )*(?=[\dt-z]|f[oi]|s[ie]|eig|nin|one)/, "We $1have "],
  [
    /\b(?:replace|succeed)(?:s|e?d)? (?:him|her|them)\b|\b(?:takes?|took|taken|taking) (?:his|her|their) place\b/,
    "takes over",
  ],
  [/ from (?:him|her|them)\b/, ""],
  [
    /\b(?:step(?:s|ped|ping)? (?:in)?to the role of|(?:takes?|took|taken|taking) (?:on|up|over) the (?:role|post|job) of)\b/,
    "takes over as",
  ],
  [
    /\b(is|are|be) (?:now )?(?:down|up) to (?=\p{Sc}|\d)(?=.*\bnow\b)|\b(?:is|are) now (?:down|up) to\b/u,
    "has changed to ",
  ],
  [/\b(?:gets?|got) (?=\w+ed )/, "is "],
  [/\bon point for\b/, "responsible for"],
  [/\b(is|are)( now)? in (\p{Lu}[\p{L} ]+?)['’]s? hands\b/u, "$1$2 led by $3"],
  [/\b(?:has|have) gone to (?=\p{Lu})/u, "has switched to "],
  [/^(?:We|I)(?:['’]re| are| will|['’]ll)(?: now)? keep(?:ing)? (.+?) open until /, "We have extended $1 until "],
  [
    /^.{1,30}? now (?:have|has) until (.+?) to (?:submit|send|file|hand in|complete) (.+)$/,
    "The deadline for $2 is now $1",
  ],
  [/(?<=days? at \d\d?)(?![\d:.]| ?[ap]\.?m)/, ":00"],
  [/\bha(?:s|ve) (?:room|space) for\b/, "holds"],
  [/^[^,]+, (?:bringing|taking|raising|pushing|moving|cutting) (?=(?:the|our) .+ to )/, "We have changed "],
  [/ (?:an?|\w+) (?:hour|day|week|month)s? (?:later|earlier),(?= on | at )/, ""],
  [/(?<=\b(?:takes?|took|taken|taking) over) \p{Ll}+ing(?= the )/u, ""],
  [/(?<=\bversion\b.* (?:is|to) (?:now )?)(?=\d)/, "v"],
  [/ (is|are)( now)? (?:at|on) version (?=\d)/, " version $1$2 v"],
  [/^For \w+ reasons,? /, ""],
];

export function rephrase(clause: string): string {
  const plain = REPHRASINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), clause);
  return plain.replace(/(?<=^We have )\p{Lu}(?=\p{Ll}+ed )/u, (letter) => letter.toLowerCase());
}
