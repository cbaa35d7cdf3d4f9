// CommonJS can load on demand without a promise, and most runs read no frontmatter with hooks.
exports.loadYaml = () => require('yaml');
