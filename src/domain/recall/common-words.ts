// A plan may have five decisions, which is too few to tell which words are rare. These lists tell it instead.
// They are compared by stem, so one form of each word is enough.

/** Words that any request to a coding agent may have, whatever it is about. */
export const FILLER_WORDS = `
able add agree ahead allow alone app application apply approach ask avoid away back bad based begin best better big
bigger bit bring broke broken bug came care cause change choose chose chosen cleaner clear clearer codebase come
consequence consider continue cool correct could decide decision different directly do done earlier easier easy ensure
everything exactly example exist explain far fine finish first fix follow found full further gave get give given go goes
going gone good got great guess handle happen hard help idea implement improve include inside js jsx keep kept kind know
larger later least left less lib like likely little longer look lot made make matter md mean mind miss move need new
newer next nice nicer note old older part people possible prefer pretty probably problem proceed proper properly provide
put py quick quickly ran real reason requirement right said say see seem set shorter show shown simple simpler simply
smaller src stay stuff switch take tell thing think thought today told took try ts tsx turn understand use used useful
usual utils want way well went whole wider wonder work wrong
`;

/** Everyday words of English and of software. One of them in common is chance, and several are a sign. */
export const COMMON_WORDS = `
accept access account action active admin alert answer api area argument array assume attempt attribute automatic
available backend background bar base batch behavior behaviour block board body book border bottom box branch break
browser build built business button call card case category cell character check child choice class clean click client
close code collection color colour column command comment commit common company compare complete component config
configuration confirm connect connection constant contain content context control convert copy core cost count cover
crash create current custom customer daily dashboard data date day debug default define delete depth description design
detail dev developer development device dialog diff direct directory display doc document doubt download draft drop
dropdown duplicate early edit editor eight element email empty enable end endpoint engine entire entry environment error
event exception expect export external extra fact fail fall false fast feature feel fetch field file filter final five
flag flow folder footer form format four free fresh front frontend function general generate global group half hand
handler head header helper hide high history hold home hook hour hundred icon image import index info information input
insert install instance integration intend interface internal issue item job key label language large last late layer
layout learn leave length letter level library limit line link list listen live load local location log logic long loop
lose lost low main manage manual map mark match max maximum meet member memory mention menu merge message method middle
min minimum minute mobile modal mode model module month morning multiple name native near nearly necessary network night
nine node normal notice number object offer open operation option order original output package page panel parameter
parent parse pass past path pattern performance person phone pick piece place plain plan platform plus point post power
pr present previous print private process prod product production profile project property public publish pull purpose
push query question range rare raw reach read readme ready receive recent record refactor reference regular reject
release remain remember remove rename render repeat replace reply repo report repository request require resource
response rest result return reuse review root route row rule run safe save screen script search second section select
send sense sent sentence separate server service setting setup seven several shape share short side sidebar sign
simplify single site situation six size slow small solution solve somehow soon sort sound source space spec special
speed spend split staff standard start state static status step stop store straight strange string structure style
submit suggest suite summarize summary support suppose system tab table tag talk target task team template ten term test
text thin thirty thousand three time tiny title together tomorrow tool top total touch track true twenty two type
typical ui undo unit unused update upload url usage user valid value variable version view visible wait warning web week
weird wide window word worker worth wrap write written wrote year yesterday
`;

/** Set phrases whose words mean something else apart: an app store stores nothing. A hyphen joins the words. */
export const SET_PHRASES = `
app-store play-store merge-conflict rebase-conflict git-conflict version-conflict dependency-tree peer-dependency
circular-dependency dependency-array release-note stack-trace call-stack race-condition edge-case use-case
dead-code code-smell unit-test type-error syntax-error memory-leak infinite-loop event-loop event-handler event-listener
return-value return-type default-value command-line working-tree working-directory git-log git-history git-status
dev-server hot-reload health-check sanity-check null-check dark-mode light-mode landing-page home-page progress-bar
state-machine alt-text help-text dark-theme search-box code-block
status-bar scroll-position media-query query-string line-break date-picker
`;
