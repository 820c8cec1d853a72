export * from './capabilities.ts';
export * from './report-reader.ts';
export * from './report-writer.ts';
export * from './script.ts';
