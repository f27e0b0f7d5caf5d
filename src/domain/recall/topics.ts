/**
 * What decisions in software are usually about, so that "let's use Mongo" finds "Postgres for all persistence" though
 * they share no word. One topic a paragraph: first the words for it, and after `|` the rival products and techniques.
 * A paragraph without `|` has only words that are near in meaning. A hyphen joins the words of a phrase. A name that is
 * also an everyday word, such as Go, is listed only in phrases.
 */
export const TOPICS = `
database db datastore persistence persist data-store | turso scylla fauna arangodb influxdb timescaledb postgres
postgresql pg psql mysql mariadb sqlite mongo mongodb mongoose dynamo dynamodb cassandra couchdb couchbase firestore
cockroachdb oracle mssql sql-server nosql relational neo4j document-store document-database supabase planetscale rds
duckdb leveldb rocksdb realm core-data scylladb influx timescale documentdb cosmosdb spanner aurora surrealdb rethinkdb
couch pouchdb lmdb boltdb watermelondb questdb tidb vitess firebase

query-builder data-access | orm prisma sequelize typeorm drizzle knex kysely sqlalchemy hibernate gorm activerecord sqlx
sqlc diesel raw-sql plain-sql written-sql entity-framework dapper jooq ef-core dbcontext mikro-orm eloquent doctrine
peewee sequel ecto mybatis jpa seaorm sqlmodel

migration schema-change add-index add-an-index add-column | ddl alter-table flyway liquibase alembic drop-column
ddl-auto goose dbmate

warehouse lakehouse | snowflake bigquery redshift clickhouse databricks athena trino presto iceberg delta-lake

dataframe | pandas polars spark pyspark dask

cache memoize ttl | redis memcached valkey varnish lru hazelcast dragonfly ehcache

queue broker background-job message-bus event-bus pubsub pub-sub job-queue task-queue background-worker | kafka rabbitmq
rabbit sqs sns nats pulsar kinesis celery sidekiq bullmq resque activemq zeromq amqp redpanda pg-boss bull hangfire oban
dramatiq huey rq delayed-job asynq eventbridge service-bus

scheduler orchestration orchestrator scheduled-job nightly-job | cron crontab cronjob airflow dagster prefect luigi
temporal quartz apscheduler setinterval

search | elasticsearch elastic opensearch algolia meilisearch typesense solr lucene full-text tsvector fts fts5
sphinxsearch manticore tantivy fuse-js lunr minisearch trigram ilike

embedding vector-store vector-database | pinecone pgvector weaviate qdrant milvus faiss chroma

upload attachment object-storage file-storage attach | s3 gcs minio r2 bucket blob local-disk bytea cloudinary backblaze
azure-blob uploadthing

browser-storage | localstorage local-storage sessionstorage session-storage indexeddb cookie

api | graphql apollo grpc trpc restful rest-api rest-endpoint over-rest use-rest plain-rest is-rest are-rest soap
json-rpc odata thrift

realtime real-time live-update | websocket web-socket socket-io sse server-sent polling poll long-poll pusher signalr
ably actioncable socketio

http-client | axios node-fetch native-fetch superagent ky httpx aiohttp urllib okhttp retrofit alamofire

serialization serialisation wire-format file-format | protobuf protocol-buffer avro msgpack messagepack parquet pickle
cbor flatbuffers capnproto bson bincode binary-format

config-file config-format configuration-file | yaml yml toml ini xml json5

pagination paginate paging page-number page-size per-page next-page | cursor-based offset keyset infinite-scroll

breaking-change additive public-api api-response backward-compatible backwards-compatible backward-compatibility
backwards-compatibility deprecate versioning versioned major-release major-version next-patch v1 v2 | semver calver

architecture deployable | monolith monolithic microservice micro-service separate-service own-service standalone-service
new-service split-out modular

repository-layout | monorepo polyrepo separate-repo own-repo separate-repository own-repository submodule

frontend-framework ui-framework | react preact vue svelte sveltekit angular solidjs ember hotwire livewire blazor qwik
elm jquery htmx alpine nextjs next-js nuxt remix astro reactjs vuejs lit-element stimulus backbone liveview

rendering | ssr server-rendered server-side-render spa single-page client-side-render client-rendered static-site

state-management global-state client-state | redux zustand mobx recoil jotai pinia vuex xstate react-context riverpod
bloc ngrx valtio getx context-api

css styling stylesheet | tailwind sass scss styled-component css-module css-in-js inline-style bootstrap emotion stylus
postcss unocss bulma bem

component-library design-system ui-kit | mui material-ui chakra antd ant-design shadcn radix mantine

chart plot | d3 chartjs chart-js recharts highcharts plotly echarts matplotlib vega nivo seaborn bokeh apexcharts

web-framework | expressjs express-js use-express to-express with-express fastify koa hono nestjs django flask fastapi
rails sinatra laravel spring-boot gin actix axum phoenix symfony quarkus micronaut aspnet asp-net ktor warp-rs tornado
starlette

mobile-app native-app cross-platform | flutter react-native swiftui uikit jetpack-compose ionic cordova capacitor
xamarin expo pwa maui kmp kotlin-multiplatform nativescript webview

desktop-app ui-toolkit | electron tauri qt gtk qml imgui wpf winforms winui avalonia wxwidgets javafx tkinter egui wails

game-engine | unity godot unreal bevy phaser pygame monogame libgdx raylib gamemaker

programming-language | typescript javascript python golang in-go to-go-lang rust java kotlin ruby php scala elixir
csharp cpp swift plain-js haskell clojure ocaml erlang zig dart perl lua objective-c fsharp gdscript

runtime | nodejs node-js deno bun

typing type-safety type-hint type-annotation strict-mode typecheck type-check | ts-ignore ts-expect-error ts-nocheck
as-any to-any no-any type-ignore mypy pyright

package-manager lockfile lock-file | npm pnpm yarn bun pip poetry pipenv conda uv

bundler build-tool build-system | webpack vite esbuild rollup turbopack gradle maven bazel cmake rspack tsup swc babel
meson

module-system | esm commonjs cjs es-module umd amd iife

default-export named-export | barrel

linter lint formatter | eslint prettier biome ruff flake8 pylint rubocop clippy gofmt standardrb golangci oxlint
stylelint isort ktlint swiftlint clang-format rustfmt

indentation indent semicolon | use-tabs tabs-not two-space four-space

naming | camelcase camel-case snake-case kebab-case pascalcase pascal-case

test-runner test-framework | jest vitest mocha jasmine ava pytest unittest rspec minitest junit testng xunit nunit
phpunit karma gtest catch2

e2e end-to-end browser-test | playwright cypress selenium puppeteer webdriver detox maestro appium capybara espresso
xcuitest testcafe

mock stub fake | testcontainers sinon msw nock monkeypatch real-database vcr cassette wiremock mockito

flaky flake intermittent randomly sometimes-fail fail-sometimes sporadic

validation validate | zod yup joi ajv valibot pydantic marshmallow class-validator superstruct ecto-changeset

date-library | momentjs moment-js use-moment add-moment install-moment dayjs date-fns luxon

dependency third-party npm-package new-package new-library crate dep deps external-library pull-in | lodash underscore
ramda npm-install pip-install yarn-add pnpm-add cargo-add npm-i go-get

license licence | gpl agpl lgpl copyleft mit bsd apache-2 sspl

hosting cloud deploy deployment | aws gcp azure google-cloud heroku vercel netlify fly-io digitalocean hetzner
cloudflare on-prem on-premise self-host vps railway linode ovh scaleway firebase-hosting app-engine beanstalk bare-metal

container | kubernetes k8s helm docker-compose ecs fargate nomad serverless aws-lambda a-lambda lambda-function
cloud-run systemd swarm kamal openshift eks gke aks k3s podman

infrastructure infra provision | terraform pulumi cloudformation cdk ansible opentofu aws-console bicep puppet
crossplane clickops

ci continuous-integration | github-action gitlab-ci jenkins circleci travis buildkite teamcity bitbucket-pipeline
azure-pipeline

branching pull-request feature-branch running-branch lived-branch release-branch | trunk-based gitflow git-flow
force-push squash rebase merge-commit to-main to-master

commit-message | conventional-commit gitmoji

feature-flag feature-toggle rollout kill-switch | launchdarkly unleash flipper flagsmith growthbook statsig

logging logger log | console-log println printf print-statement pino winston structlog log4j zap slog loki splunk
logstash graylog papertrail cloudwatch serilog loguru logrus logback zerolog

monitoring observability tracing metric error-tracking error-reporting | datadog prometheus grafana opentelemetry otel
sentry newrelic new-relic honeycomb bugsnag rollbar crashlytics jaeger zipkin statsd dynatrace

analytics telemetry tracking tracker phone-home usage-data usage-stat usage-statistic crash-report | google-analytics
mixpanel amplitude posthog hotjar matomo gtag facebook-pixel meta-pixel firebase-analytics plausible fathom umami ga4
fullstory logrocket segment-io clarity

authentication auth authenticate forgot-password password-reset login log-in sign-in signin session password
username-and-password | jwt bearer oauth oauth2 oidc saml sso auth0 okta cognito keycloak clerk magic-link passkey
passwordless basic-auth session-cookie entra azure-ad active-directory ldap nextauth social-login google-login
facebook-login workos webauthn

2fa mfa two-factor second-factor | totp otp authenticator

password password-hash | bcrypt argon2 argon2id scrypt pbkdf2 md5 sha1 sha256 sha-256

authorization authorisation permission role access-control privilege | rbac abac acl

secret credential db-password database-password api-key private-key access-key access-token | dotenv env env-file
env-var environment-variable secrets-manager keychain keystore vault sops sealed-secret 1password doppler

encryption encrypt unencrypted plaintext plain-text cleartext e2ee decrypt cipher | tls ssl https aes kms chacha20
xchacha20 libsodium rsa pgp mtls

injection sanitize sanitise escape raw-html | xss innerhtml dangerouslysetinnerhtml eval parameterized
prepared-statement csp dompurify v-html

privacy personal-data personal-information email-address phone-number user-email s-email customer-email customer-data
user-data date-of-birth ip-address anonymize anonymise redact | pii phi gdpr hipaa ccpa ssn

residency region | eu europe european frankfurt us-east us-west virginia

retention retain purge expire expiry forever how-long indefinitely permanently lapse kept-for keep-for

deletion delete erase destroy wipe deleted prune drop-the-row remove-the-row | soft-delete hard-delete deleted-at
tombstone permanently-delete delete-from

immutable append-only read-only overwrite edit modify mutate amend in-place rewrite unedited unchanged frozen freeze
reopen non-destructive destructive overwritten alter retroactively

audit audit-log audit-trail who-changed

tenant tenancy multi-tenant multitenant | row-level-security rls

identifier primary-key | uuid uuidv7 uuidv4 ulid nanoid cuid guid auto-increment autoincrement bigserial sequential-id
integer-id serial-id snowflake-id ksuid

money monetary price amount currency dollar euro | a-double cent minor-unit float floating-point decimal bigdecimal
parsefloat tofixed

timestamp datetime | utc timezone time-zone local-time iso-8601 epoch unix-time dst daylight-saving timestamptz

unit-of-measure | metric-unit si-unit imperial celsius fahrenheit kelvin miles kilometre kilometer inches pounds
kilogram

payment billing checkout psp | stripe paypal braintree adyen paddle mollie klarna mangopay worldpay checkout-com
gocardless razorpay chargebee lemon-squeezy recurly apple-pay google-pay revenuecat storekit

credit-card card-number card-detail card-data | pci cvv cvc

email mail mailer newsletter | sendgrid mailgun postmark ses smtp mailchimp nodemailer resend brevo sparkpost mandrill
klaviyo

sms text-message | twilio vonage messagebird whatsapp

llm ai language-model chatbot | openai chatgpt gpt anthropic gemini ollama llama mistral claude bedrock langchain
copilot

machine-learning | pytorch tensorflow neural-net neural-network black-box jax keras sklearn scikit-learn xgboost
lightgbm onnx tensorrt catboost huggingface

map-tile geocoding | mapbox google-map leaflet openstreetmap osm maplibre

translation translate localization localisation locale multilingual | i18n l10n gettext i18next german french spanish
dutch english italian portuguese japanese chinese korean arabic polish russian swedish turkish hindi hebrew deepl
crowdin lokalise

accessibility accessible screen-reader keyboard contrast alt-text | a11y wcag aria

browser-support old-browser polyfill | ie11 internet-explorer safari firefox

operating-system | macos linux on-windows wsl bash powershell posix freebsd ubuntu debian

offline connectivity no-network no-signal no-connection internet online outage disconnect disconnected unreachable
connection-is-lost lose-connection airplane-mode | offline-first local-first

conflict | crdt last-write-wins optimistic-lock pessimistic-lock

latency response-time faster slower | p95 p99

bundle-size binary-size page-weight kb gzip

rate-limit throttle quota per-minute per-second rate-limiting burst | 429

retry backoff back-off idempotent idempotency twice exactly-once at-least-once duplicate dedupe deduplicate resend

error-handling throw exception | panic unwrap try-catch result-type swallow runtime-error

concurrency thread async asynchronous synchronous blocking | tokio asyncio goroutine mutex rxjs coroutine

allocation allocate heap dynamic-memory | malloc calloc realloc std-vector

backup restore disaster-recovery | pg-dump

generated codegen regenerate auto-generated autogenerated by-hand hand-edit

advert advertiser advertising ad ads sponsored ad-banner interstitial rewarded-video | admob adsense

refund money-back reimburse chargeback

discount coupon voucher promo promotion

anonymous guest logged-out unauthenticated without-an-account without-account without-logging require-login
create-an-account must-register

child children minor kid teen teenager underage guardian parental junior year-old age adult coppa

overlap overlapping double-book double-booked clash

stdout stderr standard-output | exit-code

notification notify push-notification reminder nudge ping-them digest

timeout time-out deadline hang

cors cross-origin csrf same-site samesite

cms content-management | wordpress contentful strapi drupal sanity-io ghost-cms directus prismic

diagram | mermaid plantuml graphviz drawio

api-spec api-doc api-documentation | openapi swagger

dependency-injection | singleton service-locator inversify guice global-variable

component-style | class-component function-component functional-component

form-library | formik react-hook-form

data-fetching server-state | react-query tanstack swr rtk-query

proxy load-balancer reverse-proxy ingress | nginx haproxy traefik caddy envoy

cdn | cloudfront fastly akamai

coverage test-coverage untested skip-the-test skip-test without-test no-test | tdd

approval approve sign-off code-review reviewer signoff auto-approve four-eyes supervisor

round rounding rounded truncate

tax vat sales-tax

subscription recurring paywall free-tier free-plan premium subscribe renew renewal perpetual lifetime trial

transaction atomic atomically rollback

event-sourcing event-store event-log | cqrs crud

sharding shard partition replica replication

image-format | webp avif jpeg png svg gif heic jpg tiff

text-encoding charset | utf-8 utf8 latin-1 ascii utf-16

line-ending | crlf lf

visibility private public publicly visible-to hidden expose reveal who-can see confidential

gps geolocation location coordinates latitude geofence gps-trace longitude

signature signed unsigned signing | hmac gpg

ota firmware-update over-the-air auto-update

interrupt isr irq

consent opt-in opt-out

production-data prod-data prod-db production-database real-customer real-data synthetic test-data

kyc identity-check verify-identity aml money-laundering

large-file large-asset big-file | lfs

gamepad controller-support joystick mouse touchscreen

in-app-purchase microtransaction loot-box pay-to-win sell sold monetize monetise

stutter hitch jank lag frame-drop

frame-rate tick-rate fps hz timestep

server-side client-side authoritative trust-the-client

magic-number hardcode hard-code configurable data-driven

text-editor rich-text code-editor wysiwyg | codemirror monaco prosemirror tiptap quill lexical ckeditor tinymce draft-js
slate

template-engine templating | jinja jinja2 handlebars mustache ejs pug twig erb thymeleaf liquid nunjucks razor haml

static-site-generator docs-site | docusaurus mkdocs sphinx vitepress hugo jekyll eleventy gatsby

cli-framework argument-parser argument-parsing | commander yargs clap argparse typer cobra

monorepo-tool task-runner | turborepo nx lerna makefile justfile

issue-tracker | jira github-issue trello asana

backend-as-a-service | firebase appwrite pocketbase amplify supabase convex

factory fixture seed-data

startup start-up launch cold-start boot-time

account sign-up signup signing-up register registration login-screen

error-response error-format status-code http-status problem-json

environment-variable env-var config-file settings-file configuration-file

stateless in-memory sticky-session in-process

service-mesh sidecar | istio linkerd consul cilium

gitops | argo argocd flux-cd fluxcd kubectl-apply helm-install helm-upgrade spinnaker

on-call paging-alert wake-up | pagerduty opsgenie

spot-instance preemptible on-demand-instance reserved-instance

non-root rootless privileged sudo as-root user-root

pinned pin unpinned digest latest-tag version-range caret

multi-region availability-zone failover high-availability single-region

video-call voice-call conferencing huddle | webrtc livekit jitsi agora mediasoup peer-to-peer p2p sfu

video-streaming video-hosting | hls mpeg-dash rtmp mux youtube vimeo

codec encoder transcode | ffmpeg gstreamer h264 h265 hevc x264 x265 libx264 av1 vp9 opus aac mp3 flac

speech-to-text speech-recognition transcribe transcription transcript caption subtitle | whisper deepgram

text-to-speech synthetic-voice voice-over | tts elevenlabs polly

radio wireless | wifi wi-fi bluetooth ble zigbee z-wave lora lorawan cellular lte 4g 5g nb-iot modem ethernet nfc

device-protocol | mqtt coap modbus opc-ua can-bus

bus-protocol | i2c spi uart rs485

embedded-os | rtos freertos zephyr arduino esp-idf micropython

microcontroller mcu | stm32 esp32 nrf52 rp2040 raspberry-pi

graphics-api renderer | opengl vulkan directx webgl webgpu canvas svg three-js pixi

physics-engine | box2d physx rapier havok

netcode | lockstep client-prediction rollback-netcode

accelerator | gpu cuda tpu on-cpu

experiment-tracking | mlflow wandb tensorboard

notebook | jupyter ipynb colab

parser-generator grammar hand-written-parser | antlr yacc bison tree-sitter pest nom recursive-descent

compression compress | gzip zstd brotli lz4 xz

checksum hash-function | crc32 xxhash blake3 murmur

spatial geospatial | postgis haversine geohash

shipping-label carrier courier-api | dhl fedex usps dpd royal-mail shippo easypost sendcloud

crm | salesforce hubspot pipedrive

help-desk helpdesk support-desk | zendesk intercom freshdesk

erp accounting bookkeeping | sap netsuite quickbooks xero odoo datev

shop-platform storefront | shopify woocommerce magento

team-chat | slack discord microsoft-teams telegram

calendar-sync | ical ics caldav google-calendar outlook-calendar

push-service | apns fcm onesignal web-push

captcha bot-protection | recaptcha hcaptcha turnstile

antivirus virus malware virus-scan | clamav

icon-set icon-library icons-are | fontawesome font-awesome phosphor lucide heroicons material-icon

webfont web-font typeface self-hosted-font | google-font typekit

animation-library | lottie framer-motion gsap reanimated rive

pdf-generation | weasyprint wkhtmltopdf pdfkit reportlab dompdf jspdf

spreadsheet | excel xlsx csv google-sheet

markup rich-text formatting plain-text | markdown html bbcode asciidoc mdx

barcode | qr qr-code code128 ean upc gs1 datamatrix rfid

cryptocurrency crypto blockchain web3 | bitcoin ethereum nft stablecoin

currency multi-currency exchange-rate | euro eur dollar usd gbp sterling chf yen jpy

bank-transfer wire-transfer direct-debit | sepa ach iban open-banking plaid

health-record ehr | fhir hl7 dicom

toolchain compiler-version rust-version node-version python-version minimum-version | msrv nightly-rust lts

router routing | react-router tanstack-router app-router pages-router

callback lifecycle-hook | after-save before-save after-commit after-create post-save db-trigger stored-procedure

barrel-file re-export reexport barrel

inheritance subclass base-class composition mixin

unsafe unchecked raw-pointer transmute

plugin extension add-on addon scripting user-script

daemon resident background-process background-service in-the-background long-running

watcher watch inotify fsevents file-watching

symlink symbolic-link dereference

scrape scraper crawl crawler headless-browser

cloud online-service remote-server third-party-service external-service saas on-device locally leave-the-device
leave-the-machine

manual manually by-hand human a-person

automatic automatically automate auto unattended

limit cap maximum max at-most up-to unlimited ceiling quota

minimum min at-least floor lower-bound

mandatory compulsory required optional obligatory

opt-in opt-out pre-tick preticked unticked by-default

ban banned forbid prohibited blocklist blacklist suspend

moderation moderate moderator censor profanity abusive

spam spammer scam fraud abuse

impersonate log-in-as login-as sign-in-as act-as masquerade

username handle-name nickname display-name real-name pseudonym

avatar profile-picture profile-photo

photo picture image pic thumbnail

resize scale-down downscale downsize crop

video clip footage movie

audio sound recording voice

metadata exif

direct-message dm dms private-message

read-receipt seen-by blue-tick has-seen been-read

presence online-status last-seen

link-preview unfurl opengraph

reply replies nested thread threaded

favourite favorite bookmark wishlist starred liked

follower follow friend social

review rating stars testimonial

gamification leaderboard ranking league high-score streak xp achievement

recommendation recommend personalized personalised algorithmic chronological

promoted boost featured paid-placement

cart basket trolley

auction bid bidding

fee commission surcharge markup service-charge

charge bill billed pricing price cost tariff fare

payout pay-out withdraw withdrawal disburse escrow settlement

deposit preauthorize pre-authorize prepay upfront prepayment

invoice receipt credit-note

store-credit wallet gift-card balance

tip gratuity

cancel cancellation no-show

reserve reservation hold booking

overbook oversell capacity sold-out

inventory stock on-hand backorder

shipping delivery postage ship-to

resale resell second-hand

ledger journal double-entry

salary wage compensation payroll pay-run payslip

holiday vacation pto time-off annual-leave

employee staff worker personnel

customer client buyer shopper

seller vendor merchant supplier

student pupil learner

teacher instructor tutor

grade marks score gradebook

doctor physician clinician practitioner

medical diagnosis illness symptom disease health-data

medication medicine drug prescription dose dosage

nutrition calorie macro-nutrient diet

allergy allergen gluten

organization organisation workspace tenant

admin administrator superuser

measurement reading sample telemetry sensor-data

sensor probe detector

battery power-consumption power-draw deep-sleep low-power

weekend weekday business-day working-day business-hour monday tuesday wednesday thursday friday saturday sunday

overnight at-night quiet-hour midnight

release ship deploy go-live roll-out publish

rollback roll-back revert undo ctrl-z redo

autosave auto-save save-automatically

draft unpublished

archive trash recycle-bin

sync synchronize synchronise

batch bulk in-one-go

streaming stream buffer in-memory load-the-whole

precompute precomputed on-the-fly on-demand on-request ahead-of-time materialized

denormalize denormalise normalize normalise

foreign-key referential cascade polymorphic

reuse recycle renumber reassign

stable permanent never-change

deterministic reproducible seed nondeterministic

slug permalink url-structure

seo search-engine sitemap

modal dialog popup pop-up overlay

dark-mode dark-theme light-theme theming

rtl right-to-left bidi

ui-thread main-thread freeze unresponsive

sandbox sandboxed isolate isolation

vpn intranet firewall allowlist whitelist

staging preprod preview-environment test-environment

production prod live-site

cheat cheater anti-cheat exploit

multiplayer co-op pvp single-player matchmaking

savegame save-file save-game save-format

procedural procedurally randomly-generated handcrafted hand-made

train training fine-tune finetune retrain

test-set holdout held-out evaluation-set eval-set

copyright drm piracy watermark

crash segfault panic sigsegv dies

hang stuck stall deadlock frozen never-finish

slow sluggish take-forever takes-ages speed-up

blank empty

out-of-memory oom memory-leak

port-in-use eaddrinuse address-already

connection-refused econnrefused

certificate cert x509 lets-encrypt

iphone ipad ios

emulator simulator

docker container dockerfile

stale outdated out-of-date cached

drift skew out-of-sync

case-sensitive case-insensitive lowercase lower-case uppercase upper-case capital-letter

unicode accent diacritic nfc umlaut
`;
