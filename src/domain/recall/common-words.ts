// A plan may have five decisions, which is too few to tell which words are rare. These lists tell it instead.
// They are compared by stem, so one form of each word is enough.

/** Words that any request to a coding agent may have, whatever it is about. */
export const FILLER_WORDS = `
name shorter longer smaller bigger larger cleaner simpler nicer clearer wider older newer earlier
able accept add agree ahead allow alone app application apply approach ask avoid away back bad based begin best better
big bit break bring broke broken bug call came care case cause change check choose chose chosen clean clear code codebase
come consequence consider context continue cool correct could create current decide decision default different directly
do done easy easier end ensure everything exactly example exist explain fail far fine finish first fix follow found full
function further gave get give given go goes going gone good got great guess handle happen hard help idea implement
improve include inside issue keep kept kind know last later least leave left less like likely line little long look lot
made main make matter mean mind miss move need new next nice note old open option part people pick place point possible
prefer pretty probably problem proceed project proper properly provide put question quick quickly ran real reason remove
require requirement result right rule run said say second see seem set show shown simple simply single small sound src
start stay step stop stuff support switch take task team tell thing think thought three time today told took top try turn
two understand update use used useful usual want way well went whole wonder work wrong write written wrote ts tsx js jsx
py md lib utils index
`;

/** Everyday words of English and of software. One of them in common is chance, and several are a sign. */
export const COMMON_WORDS = `
assume attempt built choice cover depth doubt early entire fact fall feel fresh general half
hand intend late learn letter listen lose lost meet mention middle morning near nearly necessary
notice offer original past piece plus power present previous purpose rare recent regular remain remember repeat rest
reuse sense sentence several shape simplify situation solution solve somehow soon speed spend straight strange
suggest summarize suppose talk term thin tiny together tomorrow touch true false typical undo unused usage weird
wide worth yesterday
access account action active admin alert answer api area argument array attribute automatic available backend background
bar base batch behavior behaviour block board body book border bottom box branch browser build business button card
category cell character child class click client close collection color colour column command comment commit common
company compare complete component config configuration confirm connect connection constant contain content control
convert copy core cost count crash custom customer daily dashboard data date day debug define delete description
design detail dev developer development device dialog diff direct directory display doc document download draft drop
dropdown duplicate edit editor element email empty enable endpoint engine entry environment error event exception expect
export external extra fast feature fetch field file filter final flag flow folder footer form format free front frontend
generate global group handler head header helper hide high history hold home hook hour icon image import info information
input insert install instance integration interface internal item job key label language large layer layout length level
library limit link list live load local location log logic loop low manage manual map mark match max maximum member memory
menu merge message method min minimum minute mobile modal mode model module month multiple native network night node
normal number object operation order output package page panel parameter parent parse pass path pattern performance person
phone plain plan platform post pr print private process prod product production profile property public publish pull push
query range raw reach read readme ready receive record refactor reference reject release rename render replace reply repo
report repository request resource response return review root route row safe save screen script search section select
send sent separate server service setting setup share short side sidebar sign site size slow sort source space spec
special split staff standard state static status store string structure style submit suite summary system tab table tag
target template test text title tool total track type ui unit upload url user valid value variable version view visible
wait warning web week window word worker wrap year
`;

/** Set phrases whose words mean something else apart: an app store stores nothing. A hyphen joins the words. */
export const SET_PHRASES = `
app-store play-store merge-conflict rebase-conflict git-conflict version-conflict dependency-tree peer-dependency
circular-dependency dependency-array release-note stack-trace call-stack stack-overflow race-condition edge-case use-case
dead-code code-smell unit-test type-error syntax-error memory-leak infinite-loop event-loop event-handler event-listener
return-value return-type default-value command-line working-tree working-directory git-log git-history git-status
dev-server hot-reload health-check sanity-check null-check dark-mode light-mode landing-page home-page progress-bar
status-bar scroll-position media-query query-string line-break date-picker
`;
