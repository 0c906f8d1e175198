import { defineWrapperSpecs } from 'wrapwright/test';

defineWrapperSpecs('wrappers'); // every wrapper and snapshot
