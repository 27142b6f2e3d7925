export default { testDir: '.', workers: 1, reporter: 'list', timeout: 60000 };
