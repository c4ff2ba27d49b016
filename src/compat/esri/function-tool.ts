import '../register-adapters.js';

export * from '../../tools/function-tool.js';
