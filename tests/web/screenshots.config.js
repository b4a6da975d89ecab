import config from "./playwright.config.js";

export default { ...config, testMatch: "screenshots.js", projects: config.projects.slice(0, 1) };
