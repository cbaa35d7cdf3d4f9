import assert from 'node:assert';
import test from 'node:test';
import { total } from './cart.js';

test('adds up the cart', () => assert.equal(total([{ cents: 250, count: 2 }]), 500));
