import { afterAll } from "vitest";
import { closeBrowser } from "./view-hosts";

// A set-up file runs again for each test file. A module that test files import runs only once in a worker.
afterAll(closeBrowser);
