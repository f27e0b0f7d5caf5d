/**
 * What decisions in software are usually about, so that "let's use Mongo" finds "Postgres for all persistence" though
 * they share no word. One topic a paragraph: first the words for it, and after `|` the rival products and techniques.
 * A hyphen joins the words of a phrase. A name that is also an everyday word, such as Go, is listed only in phrases.
 */
export const TOPICS = `
database db datastore persistence persist data-store | turso scylla fauna arangodb influxdb timescaledb postgres postgresql pg psql mysql mariadb sqlite mongo mongodb
mongoose dynamo dynamodb cassandra couchdb couchbase firestore cockroachdb oracle mssql sql-server nosql relational neo4j
document-store document-database supabase planetscale rds duckdb leveldb rocksdb realm core-data

query-builder data-access | orm prisma sequelize typeorm drizzle knex kysely sqlalchemy hibernate gorm activerecord sqlx
sqlc diesel raw-sql plain-sql written-sql entity-framework dapper jooq

migration schema-change | ddl alter-table flyway liquibase alembic drop-column

warehouse lakehouse | snowflake bigquery redshift clickhouse databricks athena

dataframe | pandas polars spark pyspark dask

cache memoize ttl | redis memcached valkey varnish lru

queue broker background-job message-bus event-bus pubsub pub-sub | kafka rabbitmq rabbit sqs sns nats pulsar kinesis
celery sidekiq bullmq resque activemq zeromq amqp redpanda pg-boss

scheduler orchestration orchestrator | cron crontab cronjob airflow dagster prefect luigi temporal

search | elasticsearch elastic opensearch algolia meilisearch typesense solr lucene full-text tsvector fts fts5

embedding vector-store vector-database | pinecone pgvector weaviate qdrant milvus faiss chroma

upload attachment object-storage file-storage | s3 gcs minio r2 bucket blob local-disk bytea cloudinary

browser-storage | localstorage local-storage sessionstorage session-storage indexeddb cookie

api | graphql apollo grpc trpc restful rest-api rest-endpoint over-rest use-rest plain-rest is-rest are-rest soap json-rpc

realtime real-time live-update | websocket web-socket socket-io sse server-sent polling poll long-poll pusher

http-client | axios node-fetch native-fetch superagent ky httpx aiohttp urllib okhttp retrofit alamofire

serialization serialisation wire-format file-format | protobuf protocol-buffer avro msgpack messagepack parquet pickle cbor

config-file config-format configuration-file | yaml yml toml ini xml json5

pagination paginate paging page-number page-size per-page next-page | cursor-based offset keyset infinite-scroll

breaking-change additive public-api api-response backward-compatible backwards-compatible backward-compatibility backwards-compatibility deprecate
versioning versioned major-release major-version next-patch v1 v2 | semver calver

architecture deployable | monolith monolithic microservice micro-service separate-service own-service standalone-service

repository-layout | monorepo polyrepo separate-repo own-repo separate-repository own-repository submodule

frontend-framework ui-framework | react preact vue svelte sveltekit angular solidjs ember hotwire livewire blazor qwik elm jquery htmx alpine nextjs
next-js nuxt remix astro

rendering | ssr server-rendered server-side-render spa single-page client-side-render client-rendered static-site

state-management global-state client-state | redux zustand mobx recoil jotai pinia vuex xstate react-context riverpod bloc

css styling stylesheet | tailwind sass scss styled-component css-module css-in-js inline-style bootstrap

component-library design-system ui-kit | mui material-ui chakra antd ant-design shadcn radix mantine

chart plot | d3 chartjs chart-js recharts highcharts plotly echarts matplotlib

web-framework | expressjs express-js use-express to-express with-express fastify koa hono nestjs django flask fastapi
rails sinatra laravel spring-boot gin actix axum

mobile-app native-app cross-platform | flutter react-native swiftui uikit jetpack-compose ionic cordova capacitor xamarin
expo pwa

desktop-app | electron tauri qt gtk

game-engine | unity godot unreal bevy

programming-language | typescript javascript python golang in-go to-go-lang rust java kotlin ruby php scala elixir csharp
cpp swift plain-js

runtime | nodejs node-js deno bun

typing type-safety type-hint type-annotation strict-mode typecheck type-check | ts-ignore ts-expect-error ts-nocheck
as-any to-any no-any type-ignore mypy pyright

package-manager lockfile lock-file | npm pnpm yarn bun pip poetry pipenv conda uv

bundler build-tool build-system | webpack vite esbuild rollup turbopack gradle maven bazel cmake

module-system | esm commonjs cjs es-module

default-export named-export | barrel

linter lint formatter | eslint prettier biome ruff flake8 pylint rubocop clippy gofmt

indentation indent semicolon | use-tabs tabs-not two-space four-space

naming | camelcase camel-case snake-case kebab-case pascalcase pascal-case

test-runner test-framework | jest vitest mocha jasmine ava pytest unittest rspec minitest junit

e2e end-to-end browser-test | playwright cypress selenium puppeteer webdriver

mock stub fake | testcontainers sinon msw nock monkeypatch real-database

flaky flake intermittent randomly sometimes-fail fail-sometimes sporadic

validation validate | zod yup joi ajv valibot pydantic marshmallow

date-library | momentjs moment-js use-moment add-moment install-moment dayjs date-fns luxon

dependency third-party npm-package new-package new-library crate | lodash underscore ramda npm-install pip-install

license licence | gpl agpl lgpl copyleft mit bsd apache-2 sspl

hosting cloud deploy deployment | aws gcp azure google-cloud heroku vercel netlify fly-io digitalocean hetzner cloudflare
on-prem on-premise self-host vps

container | kubernetes k8s helm docker-compose ecs fargate nomad serverless aws-lambda a-lambda lambda-function cloud-run systemd

infrastructure infra provision | terraform pulumi cloudformation cdk ansible opentofu aws-console

ci continuous-integration | github-action gitlab-ci jenkins circleci travis buildkite

branching pull-request feature-branch running-branch lived-branch release-branch | trunk-based gitflow git-flow force-push squash rebase merge-commit to-main to-master

commit-message | conventional-commit gitmoji

feature-flag feature-toggle rollout kill-switch | launchdarkly unleash

logging logger log | console-log println printf print-statement pino winston structlog log4j zap slog

monitoring observability tracing metric | datadog prometheus grafana opentelemetry otel sentry newrelic new-relic honeycomb

analytics telemetry tracking tracker phone-home usage-data usage-stat usage-statistic crash-report | google-analytics mixpanel amplitude posthog
hotjar matomo gtag facebook-pixel meta-pixel firebase-analytics

authentication auth authenticate forgot-password password-reset login log-in sign-in signin session | jwt bearer oauth oauth2 oidc saml sso auth0 okta
cognito keycloak clerk magic-link passkey passwordless basic-auth session-cookie

2fa mfa two-factor second-factor | totp otp authenticator

password password-hash | bcrypt argon2 argon2id scrypt pbkdf2 md5 sha1 sha256 sha-256

authorization authorisation permission role access-control privilege | rbac abac acl

secret credential db-password database-password api-key private-key access-key access-token | dotenv env env-file env-var
environment-variable secrets-manager keychain keystore

encryption encrypt unencrypted plaintext plain-text cleartext | tls ssl https aes kms

injection sanitize sanitise escape | xss innerhtml dangerouslysetinnerhtml eval parameterized prepared-statement csp

privacy personal-data personal-information email-address phone-number user-email s-email customer-email customer-data user-data date-of-birth ip-address anonymize anonymise redact | pii phi gdpr hipaa ccpa
ssn

residency region | eu europe european frankfurt us-east us-west virginia

retention retain purge expire expiry forever

deletion delete erase destroy wipe | soft-delete hard-delete deleted-at tombstone permanently-delete delete-from

immutable append-only read-only overwrite edit modify mutate amend in-place

audit audit-log audit-trail who-changed

tenant tenancy multi-tenant multitenant | row-level-security rls

identifier primary-key | uuid uuidv7 uuidv4 ulid nanoid cuid guid auto-increment autoincrement bigserial sequential-id
integer-id serial-id

money monetary price amount currency dollar euro | a-double cent minor-unit float floating-point decimal bigdecimal parsefloat tofixed

timestamp datetime | utc timezone time-zone local-time iso-8601 epoch unix-time dst daylight-saving timestamptz

unit-of-measure | metric-unit si-unit imperial celsius fahrenheit kelvin miles kilometre kilometer inches pounds kilogram

payment billing checkout | stripe paypal braintree adyen paddle mollie klarna

credit-card card-number card-detail card-data | pci cvv cvc

email mail mailer | sendgrid mailgun postmark ses smtp mailchimp nodemailer

sms text-message | twilio vonage

llm ai language-model | openai chatgpt gpt anthropic gemini ollama llama mistral

machine-learning | pytorch tensorflow neural-net neural-network black-box jax keras sklearn scikit-learn xgboost lightgbm

map-tile geocoding | mapbox google-map leaflet openstreetmap osm maplibre

translation translate localization localisation locale multilingual | i18n l10n gettext i18next german french spanish

accessibility accessible screen-reader keyboard contrast alt-text | a11y wcag aria

browser-support old-browser polyfill | ie11 internet-explorer safari firefox

operating-system | macos linux on-windows wsl bash powershell posix

offline connectivity no-network no-signal no-connection internet online | offline-first local-first

conflict | crdt last-write-wins optimistic-lock pessimistic-lock

latency response-time faster slower | p95 p99

bundle-size binary-size page-weight kb gzip

rate-limit throttle quota per-minute per-second | 429

retry backoff back-off idempotent idempotency twice exactly-once at-least-once

error-handling throw | panic unwrap try-catch result-type swallow

concurrency thread async asynchronous synchronous blocking | tokio asyncio goroutine mutex rxjs coroutine

allocation allocate heap dynamic-memory | malloc calloc realloc

backup restore disaster-recovery | pg-dump

generated codegen regenerate auto-generated autogenerated by-hand hand-edit

advert advertiser advertising ad ads | admob adsense

refund money-back reimburse chargeback

discount coupon voucher promo promotion

anonymous guest logged-out unauthenticated without-an-account without-account without-logging
require-login create-an-account must-register

child children minor kid teen teenager underage guardian parental

overlap overlapping double-book double-booked clash

stdout stderr standard-output | exit-code

notification notify push-notification reminder

timeout time-out deadline hang

cors cross-origin csrf same-site samesite

cms content-management | wordpress contentful strapi drupal

diagram | mermaid plantuml graphviz drawio

api-spec api-doc api-documentation | openapi swagger

dependency-injection | singleton service-locator inversify guice global-variable

component-style | class-component function-component functional-component

form-library | formik react-hook-form

data-fetching server-state | react-query tanstack swr rtk-query

proxy load-balancer reverse-proxy ingress | nginx haproxy traefik caddy envoy

cdn | cloudfront fastly akamai

coverage test-coverage untested skip-the-test skip-test without-test no-test | tdd

approval approve sign-off code-review reviewer

round rounding rounded truncate

tax vat sales-tax

subscription recurring paywall free-tier free-plan premium

transaction atomic atomically rollback

event-sourcing event-store event-log | cqrs crud

sharding shard partition replica replication

image-format | webp avif jpeg png svg

text-encoding charset | utf-8 utf8 latin-1 ascii utf-16

line-ending | crlf lf

visibility private public publicly visible-to hidden

gps geolocation location coordinates latitude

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

text-editor rich-text code-editor wysiwyg | codemirror monaco prosemirror tiptap quill lexical ckeditor tinymce

template-engine templating | jinja jinja2 handlebars mustache ejs pug twig erb thymeleaf

static-site-generator docs-site | docusaurus mkdocs sphinx vitepress hugo jekyll eleventy gatsby

cli-framework argument-parser argument-parsing | commander yargs clap argparse typer cobra

monorepo-tool task-runner | turborepo nx lerna makefile justfile

issue-tracker | jira github-issue trello asana

backend-as-a-service | firebase appwrite pocketbase amplify

factory fixture seed-data

startup start-up launch cold-start boot-time

account sign-up signup signing-up register registration login-screen

error-response error-format status-code http-status problem-json

environment-variable env-var config-file settings-file configuration-file

stateless in-memory sticky-session in-process
`;
