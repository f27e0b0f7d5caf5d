// For `npm run test:windows`. These use Node's own runner, since Vitest needs binaries built for the system it runs on.
import "./notes";
import "./paths";
import "./workflow";
