import { singular } from "./nouns";
import { wordSet } from "./word-set";

/** Each line is a word that could be a verb, then the nouns with which it makes one noun: "use case", "test data". */
const COMPOUNDS = `
audit: dashboard log trail event report record finding evidence data entry checklist schedule committee readiness export retention
benchmark: suite result harness runner report data dataset baseline
block: storage editor list
book: club cover review
build: pipeline system cache artifact artefact script tool tooling server agent step time number log matrix target
  configuration config output environment flag variant size performance speed automation infrastructure process
  metadata info provenance
building: block permit material site code inspection access management maintenance plan
cache: hit miss key layer size entry header
change: data request log order approval management control detection tracking set feed freeze
check: run digit deposit constraint
checking: account
clean: architecture room code energy
compile: error time
contact: detail info information form list
cover: image photo letter art page
credit: card
deploy: key hook preview script pipeline target button
design: system token review doc document mockup guideline principle language asset library pattern spec file handoff
  sprint decision tool brief
display: theme ad name setting preference option mode density
document: storage template viewer editor search version versioning upload preview library management type index
  approval sharing scanner store metadata retention signing export import generation access permission comment model
download: page
draft: order post mode autosave recovery preview
drop: shadow down zone shipping
edit: distance mode conflict
edge: case
email: address
error: message state
export: duty
feature: flag branch
get: started
go: sdk client module live service backend
grant: application proposal funding budget
handling: fee charge time
import: duty tax
install: base
invite: email link code
keep: alive
landing: page
launch: video email plan checklist day event screen readiness date party
load: test testing factor balancer balancing time
lock: file
log: file message
look: book
make: target file
mock: data server api
move: semantics
open: source graph house banking issue item position role question beta data day
page: view
parse: error tree
patch: version
pay: stub
permit: application
plan: comparison limit tier upgrade selection selector picker pricing change usage
plant: care
print: shop
process: owner
pull: request
purchase: order
push: message notification subscription
rate: limit
read: replica receipt
record: label
refresh: token rate
release: note
remember: me
repair: order
research: paper data finding note repository report question plan participant library grant project proposal
reset: email link token
return: address label shipping
review: queue process workflow comment reminder request cycle checklist board rating moderation score meeting app
  summary submission assignment approval form
run: configuration log book
running: total balance shoe cost
save: game file slot point
search: result
setting: group value
seed: data
set: piece
setup: wizard guide script screen instruction flow checklist
shipping: label
show: note
split: payment screen test view pane
start: screen page menu date time
stop: word loss
store: credit
support: ticket staff email contact chat team inbox portal agent knowledge desk request case article center centre hour
  tier queue plan page widget form bot escalation matrix dashboard call
take: rate
test: data double user account database server coverage suite case plan harness runner report run environment fixture
  automation infrastructure framework strategy matrix mode helper utility isolation flakiness execution setup lab score
testing: strategy framework infrastructure guide style tool environment library plan
transfer: limit fee
unit: test
update: server notification checker check channel banner prompt feed mechanism manifest frequency rollout
upgrade: offer path guide prompt
use: case
watch: face
wire: transfer
write: path
writing: assistant style prompt guide tool`;

/** Each line is a verb, then heads that are its object though they would name an aspect of another verb. */
const USUAL_OBJECTS = `
build: api ui
design: api ui
document: process step decision usage convention procedure behavior behaviour
draft: policy plan announcement proposal contract agreement letter spec note
drop: support column
launch: program programme site campaign service
limit: size length
monitor: rate usage health latency
plan: sprint launch release migration rollout trip party
research: option approach alternative library tool solution framework provider
run: linter script check
schedule: meeting call interview review
test: handling logic behavior behaviour validation`;

/** Nouns that make one noun with any word before them that can be a noun. */
const isUniversalPartner = wordSet("status history progress queue result failure");

function pairTable(table: string): (first: string, second: string | undefined) => boolean {
  let rows: Map<string, string[]> | undefined;
  return (first, second) => {
    rows ??= new Map(
      table.split(/\n(?! )/).map((line) => {
        const [word = "", ...nouns] = line.split(/:?\s+/);
        return [word, nouns];
      }),
    );
    return second !== undefined && (rows.get(first)?.includes(singular(second)) ?? false);
  };
}

export const isCompound = pairTable(COMPOUNDS);

export const isUsualObject = pairTable(USUAL_OBJECTS);

export function describesAnyActivity(noun: string): boolean {
  return isUniversalPartner(singular(noun));
}
