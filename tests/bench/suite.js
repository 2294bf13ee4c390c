// Runs one suite. index.js gives each a process of its own, so that neither its heap nor its failure touches the next.
await (await import(`./${process.argv[2]}/index.js`)).default();
